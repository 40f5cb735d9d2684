@NullMarked
package dev.stockade.web;

import org.jspecify.annotations.NullMarked;
