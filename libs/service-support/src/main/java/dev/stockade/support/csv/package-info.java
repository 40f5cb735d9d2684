@NullMarked
package dev.stockade.support.csv;

import org.jspecify.annotations.NullMarked;
