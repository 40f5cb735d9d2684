@NullMarked
package dev.stockade.order.delivery;

import org.jspecify.annotations.NullMarked;
