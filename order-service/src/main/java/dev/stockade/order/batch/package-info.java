/** Answers the requests that a gateway sends together. */
@NullMarked
package dev.stockade.order.batch;

import org.jspecify.annotations.NullMarked;
