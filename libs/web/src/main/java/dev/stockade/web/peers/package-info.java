@NullMarked
package dev.stockade.web.peers;

import org.jspecify.annotations.NullMarked;
