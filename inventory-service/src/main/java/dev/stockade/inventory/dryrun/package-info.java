/** Dry runs: when one is due, its hidden copy of the sale, and its result. A gateway plays the buyers. */
@NullMarked
package dev.stockade.inventory.dryrun;

import org.jspecify.annotations.NullMarked;
