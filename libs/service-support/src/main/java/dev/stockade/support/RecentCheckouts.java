package dev.stockade.support;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Whether real buyers are checking out through this process, for a dry run or a search to give way to them. */
public final class RecentCheckouts {
    private static final long RECENT_NANOS = Duration.ofSeconds(1).toNanos();

    private final ByTraffic<AtomicLong> lastSeen =
            new ByTraffic<>(traffic -> new AtomicLong(System.nanoTime() - RECENT_NANOS));

    public void note(Traffic traffic) {
        lastSeen.of(traffic).lazySet(System.nanoTime());
    }

    public boolean anyLive() {
        return System.nanoTime() - lastSeen.of(Traffic.LIVE).get() < RECENT_NANOS;
    }
}
