/** Answers ignore fields that they do not know, so that a caller keeps working while its callee is upgraded. */
@NullMarked
package dev.stockade.contracts;

import org.jspecify.annotations.NullMarked;
