/** The records that travel between the processes. */
@NullMarked
package dev.stockade.contracts;

import org.jspecify.annotations.NullMarked;
