@NullMarked
package dev.stockade.order.handover;

import org.jspecify.annotations.NullMarked;
