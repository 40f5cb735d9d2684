package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Strike;
import java.time.Duration;

/** Measures how long a fault kept the shop from taking orders. A retry that finds an old order does not count. */
public final class Gaps {

    private final long[] acceptedAt;

    public Gaps(History history) {
        acceptedAt =
                history.acknowledgements().stream().mapToLong(Op::end).sorted().toArray();
    }

    /** The longest stretch with no new order that overlaps the strike, in its whole length. */
    public Duration longestDuring(Strike strike) {
        long previous = acceptedAt.length == 0 ? strike.start() : Math.min(strike.start(), acceptedAt[0]);
        long longest = 0;
        for (long at : acceptedAt) {
            if (at > strike.start()) {
                longest = Math.max(longest, at - previous);
            }
            previous = at;
            if (at >= strike.end()) {
                break;
            }
        }
        return Duration.ofMillis(Math.max(longest, strike.end() - previous));
    }
}
