@NullMarked
package dev.stockade.gateway.pages;

import org.jspecify.annotations.NullMarked;
