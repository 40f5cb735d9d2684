@NullMarked
package dev.stockade.order.signin;

import org.jspecify.annotations.NullMarked;
