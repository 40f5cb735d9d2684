@NullMarked
package dev.stockade.inventory.audit;

import org.jspecify.annotations.NullMarked;
