package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.web.Inputs;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Units held for a buyer, and what became of them. {@code version} rises with each change. */
record Reservation(
        UUID id,
        String buyerId,
        @JsonIgnore String idempotencyKey,
        String fingerprint,
        @Nullable String cartVersion,
        Status status,
        int version,
        List<Line> lines,
        long total,
        String currency,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant closedAt) {

    enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED
    }

    /** {@code sale} is the key of the sale whose limit these units count against, wherever the product moves. */
    record Line(String sku, String name, int price, int quantity, String sale) {}

    boolean hasLapsedBy(Instant now) {
        return status == Status.PENDING_PAYMENT && !now.isBefore(expiresAt);
    }

    Reservation paid(Instant now, String reference) {
        return next(Status.PAID, now, reference, null);
    }

    Reservation closed(Status end, Instant now) {
        return next(end, paidAt, paymentReference, now);
    }

    List<Movement> movements(Movement.Kind kind) {
        return lines.stream()
                .map(line -> new Movement(Inputs.keyOf(line.sku()), kind, line.quantity(), line.price(), id, null))
                .toList();
    }

    /** What the reservations add to their buyers' units in each sale, or with a {@code sign} of -1 take away. */
    static Map<Account, Long> unitsOf(List<Reservation> reservations, long sign) {
        var units = new HashMap<Account, Long>();
        for (Reservation each : reservations) {
            each.lines.forEach(
                    line -> units.merge(new Account(line.sale(), each.buyerId), sign * line.quantity(), Long::sum));
        }
        return units;
    }

    private Reservation next(Status to, @Nullable Instant paid, @Nullable String reference, @Nullable Instant closed) {
        return new Reservation(
                id,
                buyerId,
                idempotencyKey,
                fingerprint,
                cartVersion,
                to,
                version + 1,
                lines,
                total,
                currency,
                createdAt,
                expiresAt,
                paid,
                reference,
                closed);
    }
}
