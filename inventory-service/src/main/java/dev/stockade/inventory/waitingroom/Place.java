package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.Movement;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A buyer's one place in a sale. A lower {@code rank} is further ahead, and {@code version} rises with each change. */
public record Place(
        @JsonIgnore String saleKey,
        String buyerId,
        String productKey,
        int quantity,
        long rank,
        State state,
        int version,
        @Nullable Integer granted,
        @Nullable Instant turnEndsAt,
        @Nullable UUID orderId) {

    public enum State {
        WAITING,
        ADMITTED,
        ORDERED,
        MISSED
    }

    public Account account() {
        return new Account(saleKey, buyerId);
    }

    /** A turn does not run out during a pause, nor while the checkout is down. */
    public boolean isTurnIn(Sale sale) {
        Instant now = sale.checkoutIsDown() ? sale.checkoutSeenAt() : sale.readAt();
        return state == State.ADMITTED && (sale.paused() || now.isBefore(requireNonNull(turnEndsAt)));
    }

    /** The units that the turn holds. */
    public int units() {
        return requireNonNull(granted);
    }

    public Movement movement(Movement.Kind kind) {
        return new Movement(productKey, saleKey, kind, units(), 0, null, null);
    }
}
