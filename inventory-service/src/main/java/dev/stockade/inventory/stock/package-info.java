@NullMarked
package dev.stockade.inventory.stock;

import org.jspecify.annotations.NullMarked;
