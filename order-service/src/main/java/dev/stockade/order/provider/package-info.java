@NullMarked
package dev.stockade.order.provider;

import org.jspecify.annotations.NullMarked;
