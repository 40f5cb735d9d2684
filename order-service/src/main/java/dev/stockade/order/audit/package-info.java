@NullMarked
package dev.stockade.order.audit;

import org.jspecify.annotations.NullMarked;
