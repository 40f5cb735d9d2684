@NullMarked
package dev.stockade.inventory.sample;

import org.jspecify.annotations.NullMarked;
