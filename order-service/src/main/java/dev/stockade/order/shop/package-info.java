@NullMarked
package dev.stockade.order.shop;

import org.jspecify.annotations.NullMarked;
