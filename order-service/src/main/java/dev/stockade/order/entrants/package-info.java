@NullMarked
package dev.stockade.order.entrants;

import org.jspecify.annotations.NullMarked;
