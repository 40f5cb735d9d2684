@NullMarked
package dev.stockade.web.batch;

import org.jspecify.annotations.NullMarked;
