@NullMarked
package dev.stockade.gateway.routing;

import org.jspecify.annotations.NullMarked;
