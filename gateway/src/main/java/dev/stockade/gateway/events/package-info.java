@NullMarked
package dev.stockade.gateway.events;

import org.jspecify.annotations.NullMarked;
