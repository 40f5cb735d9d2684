@NullMarked
package dev.stockade.gateway.identity;

import org.jspecify.annotations.NullMarked;
