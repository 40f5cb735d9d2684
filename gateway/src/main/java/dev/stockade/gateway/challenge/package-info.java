@NullMarked
package dev.stockade.gateway.challenge;

import org.jspecify.annotations.NullMarked;
