@NullMarked
package dev.stockade.gateway.reads;

import org.jspecify.annotations.NullMarked;
