@NullMarked
package dev.stockade.inventory.hold;

import org.jspecify.annotations.NullMarked;
