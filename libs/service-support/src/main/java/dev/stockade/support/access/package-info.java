@NullMarked
package dev.stockade.support.access;

import org.jspecify.annotations.NullMarked;
