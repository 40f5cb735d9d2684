@NullMarked
package dev.stockade.inventory.handover;

import org.jspecify.annotations.NullMarked;
