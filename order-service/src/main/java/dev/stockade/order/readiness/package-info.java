@NullMarked
package dev.stockade.order.readiness;

import org.jspecify.annotations.NullMarked;
