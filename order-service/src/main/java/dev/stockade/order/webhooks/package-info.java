@NullMarked
package dev.stockade.order.webhooks;

import org.jspecify.annotations.NullMarked;
