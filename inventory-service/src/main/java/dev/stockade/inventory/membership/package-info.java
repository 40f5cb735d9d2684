@NullMarked
package dev.stockade.inventory.membership;

import org.jspecify.annotations.NullMarked;
