@NullMarked
package dev.stockade.order.payment;

import org.jspecify.annotations.NullMarked;
