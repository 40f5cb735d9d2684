@NullMarked
package dev.stockade.inventory.catalog;

import org.jspecify.annotations.NullMarked;
