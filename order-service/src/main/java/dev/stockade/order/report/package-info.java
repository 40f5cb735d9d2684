@NullMarked
package dev.stockade.order.report;

import org.jspecify.annotations.NullMarked;
