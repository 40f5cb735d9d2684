@NullMarked
package dev.stockade.inventory.feed;

import org.jspecify.annotations.NullMarked;
