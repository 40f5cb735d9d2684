@NullMarked
package dev.stockade.inventory.changelog;

import org.jspecify.annotations.NullMarked;
