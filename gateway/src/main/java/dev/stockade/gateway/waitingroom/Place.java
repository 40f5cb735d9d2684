package dev.stockade.gateway.waitingroom;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A buyer's place as inventory-service has it. A lower {@code rank} is further ahead. */
@JsonIgnoreProperties(ignoreUnknown = true)
record Place(
        String buyerId,
        String productKey,
        int quantity,
        long rank,
        State state,
        int version,
        @Nullable Integer granted,
        @Nullable Instant turnEndsAt,
        @Nullable UUID orderId) {

    /** The last two are never stored: they are what waiting means once the stock or the sale is gone. */
    enum State {
        WAITING,
        ADMITTED,
        ORDERED,
        MISSED,
        SOLD_OUT,
        CLOSED
    }

    /** As a room keeps it, under a digest of its buyer's id, so that a place takes the same memory whoever has it. */
    Place withoutBuyer() {
        return new Place("", productKey, quantity, rank, state, version, granted, turnEndsAt, orderId);
    }

    Place {
        // A hundred thousand places share a few products.
        productKey = productKey.intern();
    }
}
