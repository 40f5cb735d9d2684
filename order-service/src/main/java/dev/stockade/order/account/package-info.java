@NullMarked
package dev.stockade.order.account;

import org.jspecify.annotations.NullMarked;
