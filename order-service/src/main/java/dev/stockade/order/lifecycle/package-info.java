@NullMarked
package dev.stockade.order.lifecycle;

import org.jspecify.annotations.NullMarked;
