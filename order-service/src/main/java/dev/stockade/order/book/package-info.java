@NullMarked
package dev.stockade.order.book;

import org.jspecify.annotations.NullMarked;
