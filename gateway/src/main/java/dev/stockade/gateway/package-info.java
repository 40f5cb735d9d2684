@NullMarked
package dev.stockade.gateway;

import org.jspecify.annotations.NullMarked;
