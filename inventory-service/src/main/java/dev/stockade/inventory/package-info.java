@NullMarked
package dev.stockade.inventory;

import org.jspecify.annotations.NullMarked;
