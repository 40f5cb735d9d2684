@NullMarked
package dev.stockade.order.details;

import org.jspecify.annotations.NullMarked;
