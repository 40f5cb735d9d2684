@NullMarked
package dev.stockade.support;

import org.jspecify.annotations.NullMarked;
