@NullMarked
package dev.stockade.order.checkout;

import org.jspecify.annotations.NullMarked;
