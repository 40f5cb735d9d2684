@NullMarked
package dev.stockade.gateway.accounts;

import org.jspecify.annotations.NullMarked;
