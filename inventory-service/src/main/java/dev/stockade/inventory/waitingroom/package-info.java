@NullMarked
package dev.stockade.inventory.waitingroom;

import org.jspecify.annotations.NullMarked;
