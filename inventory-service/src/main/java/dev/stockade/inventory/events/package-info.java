@NullMarked
package dev.stockade.inventory.events;

import org.jspecify.annotations.NullMarked;
