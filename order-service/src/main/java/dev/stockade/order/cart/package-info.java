@NullMarked
package dev.stockade.order.cart;

import org.jspecify.annotations.NullMarked;
