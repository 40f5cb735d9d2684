@NullMarked
package dev.stockade.gateway.support;

import org.jspecify.annotations.NullMarked;
