@NullMarked
package dev.stockade.contracts;

import org.jspecify.annotations.NullMarked;
