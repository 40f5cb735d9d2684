@NullMarked
package dev.stockade.inventory.picture;

import org.jspecify.annotations.NullMarked;
