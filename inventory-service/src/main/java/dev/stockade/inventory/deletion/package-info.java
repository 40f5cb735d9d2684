@NullMarked
package dev.stockade.inventory.deletion;

import org.jspecify.annotations.NullMarked;
