@NullMarked
package dev.stockade.inventory.counter;

import org.jspecify.annotations.NullMarked;
