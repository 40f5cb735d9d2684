package dev.stockade.support;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whose request it is. A dry run's requests run the same code as live ones, on tables of their own. */
public enum Traffic {
    LIVE,
    DRY_RUN;

    /** A dry run that has not been heard of for this long has failed, and its tables are removed. */
    public static final Duration DRY_RUN_LEASE = Duration.ofSeconds(10);

    /** That of the request which this thread is serving. Background work is live. */
    public static Traffic current() {
        return of(Trace.inHand());
    }

    public static Traffic of(@Nullable Trace trace) {
        return trace == null ? LIVE : trace.traffic();
    }
}
