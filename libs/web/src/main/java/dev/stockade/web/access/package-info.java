@NullMarked
package dev.stockade.web.access;

import org.jspecify.annotations.NullMarked;
