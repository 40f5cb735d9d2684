@NullMarked
package dev.stockade.order.bulk;

import org.jspecify.annotations.NullMarked;
