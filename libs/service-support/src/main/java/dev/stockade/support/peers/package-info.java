@NullMarked
package dev.stockade.support.peers;

import org.jspecify.annotations.NullMarked;
