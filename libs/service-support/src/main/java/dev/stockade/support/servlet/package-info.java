@NullMarked
package dev.stockade.support.servlet;

import org.jspecify.annotations.NullMarked;
