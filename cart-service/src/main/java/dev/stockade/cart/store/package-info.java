@NullMarked
package dev.stockade.cart.store;

import org.jspecify.annotations.NullMarked;
