@NullMarked
package dev.stockade.inventory.reservation;

import org.jspecify.annotations.NullMarked;
