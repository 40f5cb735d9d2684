@NullMarked
package dev.stockade.order.sync;

import org.jspecify.annotations.NullMarked;
