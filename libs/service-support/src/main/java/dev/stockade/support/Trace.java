package dev.stockade.support;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * A request's W3C trace context, whose id is on every log line. Stockade records no spans, so it passes the caller's
 * span on as the parent: one of its own would be missing from the shop's traces. The kind of traffic
 * travels with it.
 */
public record Trace(String id, String parent, @Nullable String state, Traffic traffic) {
    public static final String PARENT = "traceparent";
    public static final String STATE = "tracestate";

    private static final String KEY = "traceId";
    private static final int LENGTH = 55;
    /** Versions after 00 may add fields. */
    private static final Pattern VALID_PARENT = Pattern.compile(
            "(?!ff|00.{53}-)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?:-[^,]*)?");
    /** A batch travels with its first item's state, which must not be able to spoil the call. */
    private static final Pattern SAFE_STATE = Pattern.compile("[!-~][\t -~]*");

    private static final ThreadLocal<@Nullable Trace> IN_HAND = new ThreadLocal<>();

    public static Trace start() {
        var random = ThreadLocalRandom.current();
        var hex = HexFormat.of();
        String id = hex.toHexDigits(random.nextLong()) + hex.toHexDigits(random.nextLong());
        return new Trace(id, "00-" + id + "-" + hex.toHexDigits(random.nextLong() | 1) + "-00", null, Traffic.LIVE);
    }

    /** Null unless {@code parent} is valid. */
    public static @Nullable Trace parse(@Nullable String parent, @Nullable String state) {
        if (parent == null || !VALID_PARENT.matcher(parent).matches()) {
            return null;
        }
        return new Trace(
                parent.substring(3, 35),
                parent.startsWith("00") ? parent : "00" + parent.substring(2, LENGTH),
                state != null && SAFE_STATE.matcher(state).matches() ? state : null,
                Traffic.LIVE);
    }

    public Trace as(Traffic other) {
        return new Trace(id, parent, state, other);
    }

    public void writeTo(BiConsumer<String, String> headers) {
        headers.accept(PARENT, parent);
        headers.accept(InternalHeaders.TRAFFIC, traffic.name());
        if (state != null) {
            headers.accept(STATE, state);
        }
    }

    /** The id of the trace that this thread is serving. */
    public static @Nullable String current() {
        return MDC.get(KEY);
    }

    public static @Nullable Trace inHand() {
        return IN_HAND.get();
    }

    public static void enter(@Nullable Trace trace) {
        IN_HAND.set(trace);
        MDC.put(KEY, trace == null ? null : trace.id);
    }

    public static void leave() {
        IN_HAND.remove();
        MDC.remove(KEY);
    }

    /** Runs {@code work} on a dry run's tables. */
    public static void inDryRun(Runnable work) {
        Trace own = inHand();
        enter(start().as(Traffic.DRY_RUN));
        try {
            work.run();
        } finally {
            enter(own);
        }
    }

    /** Runs {@code logging} under another request's id, for threads that serve many requests at once. */
    public static void under(@Nullable String traceId, Runnable logging) {
        String own = current();
        MDC.put(KEY, traceId);
        try {
            logging.run();
        } finally {
            MDC.put(KEY, own);
        }
    }
}
