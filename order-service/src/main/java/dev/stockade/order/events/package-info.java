@NullMarked
package dev.stockade.order.events;

import org.jspecify.annotations.NullMarked;
