package dev.stockade.system.faults.check;

import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Strike;
import java.time.Duration;
import java.util.List;

/** Measures how long a fault kept the shop from taking orders. A retry that finds an old order does not count. */
public final class Gaps {

    private final long[] acceptedAt;
    private final List<Strike> strikes;

    public Gaps(History history) {
        strikes = history.strikes();
        acceptedAt =
                history.acknowledgements().stream().mapToLong(Op::end).sorted().toArray();
    }

    /**
     * The longest stretch with no new order that overlaps the strike, in its whole length up to the next strike.
     * That one begins only when the shop is whole again, and is charged for the stretch from its beginning.
     */
    public Duration longestDuring(Strike strike) {
        long nextStrike = strikes.stream()
                .mapToLong(Strike::start)
                .filter(start -> start > strike.start())
                .min()
                .orElse(Long.MAX_VALUE);
        long previous = acceptedAt.length == 0 ? strike.start() : Math.min(strike.start(), acceptedAt[0]);
        long longest = 0;
        for (long at : acceptedAt) {
            if (at > strike.start()) {
                longest = Math.max(longest, Math.min(at, nextStrike) - previous);
            }
            previous = at;
            if (at >= strike.end()) {
                break;
            }
        }
        return Duration.ofMillis(Math.max(longest, strike.end() - previous));
    }
}
