@NullMarked
package dev.stockade.gateway.edge;

import org.jspecify.annotations.NullMarked;
