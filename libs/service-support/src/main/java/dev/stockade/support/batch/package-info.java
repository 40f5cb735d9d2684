@NullMarked
package dev.stockade.support.batch;

import org.jspecify.annotations.NullMarked;
