@NullMarked
package dev.stockade.inventory.imports;

import org.jspecify.annotations.NullMarked;
