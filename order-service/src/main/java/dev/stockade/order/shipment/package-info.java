@NullMarked
package dev.stockade.order.shipment;

import org.jspecify.annotations.NullMarked;
