package dev.stockade.support;

import java.util.Locale;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Stops a start-up, naming the environment variable to set. */
public final class BadSettingException extends RuntimeException {

    public BadSettingException(String property, String wanted) {
        super("Set " + property.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_") + " to " + wanted + ".");
    }

    /** Prints the message in place of a stack trace, and of Spring's report on a failed binding, which quotes values. */
    @Order(Ordered.HIGHEST_PRECEDENCE)
    static final class Analyzer extends AbstractFailureAnalyzer<BadSettingException> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, BadSettingException cause) {
            return new FailureAnalysis("A setting is missing or wrong.", cause.getMessage(), cause);
        }
    }
}
