@NullMarked
package dev.stockade.order.settlement;

import org.jspecify.annotations.NullMarked;
