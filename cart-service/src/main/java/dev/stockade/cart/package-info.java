@NullMarked
package dev.stockade.cart;

import org.jspecify.annotations.NullMarked;
