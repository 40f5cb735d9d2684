@NullMarked
package dev.stockade.order.inventory;

import org.jspecify.annotations.NullMarked;
