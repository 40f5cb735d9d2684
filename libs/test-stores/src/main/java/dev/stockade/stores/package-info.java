/** Real PostgreSQL and Redis for tests. */
@NullMarked
package dev.stockade.stores;

import org.jspecify.annotations.NullMarked;
