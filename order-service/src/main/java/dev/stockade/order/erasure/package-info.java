@NullMarked
package dev.stockade.order.erasure;

import org.jspecify.annotations.NullMarked;
