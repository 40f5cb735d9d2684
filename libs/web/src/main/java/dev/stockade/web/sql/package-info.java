@NullMarked
package dev.stockade.web.sql;

import org.jspecify.annotations.NullMarked;
