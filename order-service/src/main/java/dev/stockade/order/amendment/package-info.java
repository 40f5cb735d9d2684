@NullMarked
package dev.stockade.order.amendment;

import org.jspecify.annotations.NullMarked;
