@NullMarked
package dev.stockade.inventory.webhooks;

import org.jspecify.annotations.NullMarked;
