/** Generated buyers: a sandbox's crowd, whose orders are real, and dry runs, which leave nothing. */
@NullMarked
package dev.stockade.gateway.crowd;

import org.jspecify.annotations.NullMarked;
