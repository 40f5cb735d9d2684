@NullMarked
package dev.stockade.order.batch;

import org.jspecify.annotations.NullMarked;
