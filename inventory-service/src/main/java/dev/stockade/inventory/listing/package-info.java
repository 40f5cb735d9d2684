@NullMarked
package dev.stockade.inventory.listing;

import org.jspecify.annotations.NullMarked;
