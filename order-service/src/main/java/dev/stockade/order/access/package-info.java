@NullMarked
package dev.stockade.order.access;

import org.jspecify.annotations.NullMarked;
