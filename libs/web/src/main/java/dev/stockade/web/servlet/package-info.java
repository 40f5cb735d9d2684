@NullMarked
package dev.stockade.web.servlet;

import org.jspecify.annotations.NullMarked;
