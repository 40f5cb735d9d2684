@NullMarked
package dev.stockade.gateway.openid;

import org.jspecify.annotations.NullMarked;
