/** Child processes that never outlive the JVM that started them. */
@NullMarked
package dev.stockade.launcher.process;

import org.jspecify.annotations.NullMarked;
