@NullMarked
package dev.stockade.inventory.presale;

import org.jspecify.annotations.NullMarked;
