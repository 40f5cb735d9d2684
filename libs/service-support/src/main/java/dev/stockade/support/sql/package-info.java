@NullMarked
package dev.stockade.support.sql;

import org.jspecify.annotations.NullMarked;
