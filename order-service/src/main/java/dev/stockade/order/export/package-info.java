@NullMarked
package dev.stockade.order.export;

import org.jspecify.annotations.NullMarked;
