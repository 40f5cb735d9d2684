package dev.stockade.support;

import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * The time by PostgreSQL's clock, which opens sales and ends holds. Deadlines are told in it, so a host whose own clock is
 * wrong, or jumps, neither refuses every checkout as late nor lets a late one through.
 */
public final class ShopClock {

    /** Added to a monotonic count. The host's clock gives the first guess. */
    private static final AtomicLong offset = new AtomicLong(System.currentTimeMillis() - elapsedMillis());

    private ShopClock() {}

    public static long millis() {
        return offset.get() + elapsedMillis();
    }

    public static Instant now() {
        return Instant.ofEpochMilli(millis());
    }

    /** The reading is of some moment during the call. The clock moves only as far as that proves it wrong, so a slow call does no harm. */
    public static void correctBy(LongSupplier reading) {
        long start = elapsedMillis();
        long time = reading.getAsLong();
        long end = elapsedMillis();
        offset.updateAndGet(known -> Math.max(time - end, Math.min(known, time - start)));
    }

    /** For measuring spans: it has no origin, and is never corrected. */
    public static long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
