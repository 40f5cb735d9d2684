@NullMarked
package dev.stockade.inventory.report;

import org.jspecify.annotations.NullMarked;
