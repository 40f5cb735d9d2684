@NullMarked
package dev.stockade.cart.shopping;

import org.jspecify.annotations.NullMarked;
