/** This service's part in a dry run. */
@NullMarked
package dev.stockade.order.dryrun;

import org.jspecify.annotations.NullMarked;
