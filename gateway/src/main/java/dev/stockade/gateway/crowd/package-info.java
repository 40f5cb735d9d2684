@NullMarked
package dev.stockade.gateway.crowd;

import org.jspecify.annotations.NullMarked;
