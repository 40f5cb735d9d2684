package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Op;
import java.time.Duration;
import java.util.List;

/** Measures how long a fault kept the shop from taking orders. A retry that finds an old order does not count. */
public final class Gaps {

    private final long[] acceptedAt;
    private final List<Injection> injections;

    public Gaps(History history) {
        injections = history.injections();
        acceptedAt =
                history.acknowledgements().stream().mapToLong(Op::end).sorted().toArray();
    }

    /**
     * The longest stretch with no new order that overlaps the strike, in its whole length up to the next strike.
     * That one begins only when the shop is whole again, and is charged for the stretch from its beginning.
     */
    public Duration longestDuring(Injection injection) {
        long nextInjection = injections.stream()
                .mapToLong(Injection::start)
                .filter(start -> start > injection.start())
                .min()
                .orElse(Long.MAX_VALUE);
        long previous = acceptedAt.length == 0 ? injection.start() : Math.min(injection.start(), acceptedAt[0]);
        long longest = 0;
        for (long at : acceptedAt) {
            if (at > injection.start()) {
                longest = Math.max(longest, Math.min(at, nextInjection) - previous);
            }
            previous = at;
            if (at >= injection.end()) {
                break;
            }
        }
        return Duration.ofMillis(Math.max(longest, injection.end() - previous));
    }
}
