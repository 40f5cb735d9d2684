package dev.stockade.contracts;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dry run for a gateway to play. {@code sale} and {@code offers} are those of the hidden copy. */
public record DryRunPlan(
        UUID id,
        Cause cause,
        int buyers,
        String sale,
        List<Offer> offers,
        boolean waitingRoom,
        @Nullable Instant opening) {
    public record Offer(String sku, int price) {}

    public enum Cause {
        OPERATOR,
        OPENING,
        START
    }
}
