/** The calls to inventory-service and cart-service. */
@NullMarked
package dev.stockade.order.clients;

import org.jspecify.annotations.NullMarked;
