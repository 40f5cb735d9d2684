package dev.stockade.contracts;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A buyer's one place in a sale. A lower {@code rank} is further ahead, and {@code version} rises with each change. Only a gateway is told {@code orderStatus}, and only of a place that is missed. */
public record Place(
        String saleKey,
        String buyerId,
        String productKey,
        int quantity,
        long rank,
        boolean member,
        State state,
        int version,
        @Nullable Integer granted,
        @Nullable Instant turnEndsAt,
        @Nullable UUID orderId,
        Hold.@Nullable Status orderStatus) {
    /** The last two are never stored: they are what waiting means once the stock or the sale is gone. */
    public enum State {
        WAITING,
        ADMITTED,
        ORDERED,
        MISSED,
        REMOVED,
        SOLD_OUT,
        CLOSED
    }

    /** The units that the turn holds. */
    public int units() {
        return requireNonNull(granted);
    }

    /** As a gateway keeps it, so that a place takes the same memory whoever has it. A crowd shares a few products. */
    public Place withoutBuyer() {
        return new Place(
                "",
                "",
                productKey.intern(),
                quantity,
                rank,
                member,
                state,
                version,
                granted,
                turnEndsAt,
                orderId,
                orderStatus);
    }
}
