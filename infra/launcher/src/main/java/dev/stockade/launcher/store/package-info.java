/** Real PostgreSQL and Redis as child processes. */
@NullMarked
package dev.stockade.launcher.store;

import org.jspecify.annotations.NullMarked;
