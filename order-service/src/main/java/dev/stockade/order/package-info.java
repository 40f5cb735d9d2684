@NullMarked
package dev.stockade.order;

import org.jspecify.annotations.NullMarked;
