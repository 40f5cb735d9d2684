/** What {@code ./run} does once the jars are built. */
@NullMarked
package dev.stockade.launcher;

import org.jspecify.annotations.NullMarked;
