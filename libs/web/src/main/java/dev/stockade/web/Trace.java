package dev.stockade.web;

import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The id that the gateway gave the request this thread is serving. Every log line carries it. */
public final class Trace {

    private static final String KEY = "traceId";

    private Trace() {}

    public static @Nullable String current() {
        return MDC.get(KEY);
    }

    public static void enter(@Nullable String traceId) {
        MDC.put(KEY, traceId);
    }

    public static void leave() {
        MDC.remove(KEY);
    }

    /** Runs {@code logging} under another request's id, for threads that serve many requests at once. */
    public static void under(@Nullable String traceId, Runnable logging) {
        String own = current();
        enter(traceId);
        try {
            logging.run();
        } finally {
            enter(own);
        }
    }
}
