package dev.stockade.contracts;

import java.time.Instant;

/**
 * A gateway asks whether there is a dry run for it to play.
 *
 * @param buyers of a run that the shop starts by itself; 0 for no such runs
 * @param warmedAt when this gateway last began one because of a start
 * @param cold whether a process that this claim has passed through has started since
 * @param warmedFor the latest opening for which it has played one
 */
public record DryRunClaim(int buyers, Instant warmedAt, boolean cold, Instant warmedFor) {
    public DryRunClaim through(long processStartMillis) {
        return new DryRunClaim(buyers, warmedAt, cold || processStartMillis > warmedAt.toEpochMilli(), warmedFor);
    }
}
