@NullMarked
package dev.stockade.order.mail;

import org.jspecify.annotations.NullMarked;
