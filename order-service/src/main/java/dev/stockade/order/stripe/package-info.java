@NullMarked
package dev.stockade.order.stripe;

import org.jspecify.annotations.NullMarked;
