@NullMarked
package dev.stockade.order.store;

import org.jspecify.annotations.NullMarked;
