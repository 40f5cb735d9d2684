@NullMarked
package dev.stockade.inventory.accountability;

import org.jspecify.annotations.NullMarked;
