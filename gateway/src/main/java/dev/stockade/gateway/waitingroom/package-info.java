@NullMarked
package dev.stockade.gateway.waitingroom;

import org.jspecify.annotations.NullMarked;
