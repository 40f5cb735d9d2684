@NullMarked
package dev.stockade.baselines;

import org.jspecify.annotations.NullMarked;
