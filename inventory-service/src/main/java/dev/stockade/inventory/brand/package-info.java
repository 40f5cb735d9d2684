@NullMarked
package dev.stockade.inventory.brand;

import org.jspecify.annotations.NullMarked;
