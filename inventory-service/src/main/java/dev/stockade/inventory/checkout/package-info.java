@NullMarked
package dev.stockade.inventory.checkout;

import org.jspecify.annotations.NullMarked;
