package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.inventory.events.OrderEvents;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.web.Inputs;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Units held for a buyer. Only its {@code progress} ever changes. */
record Reservation(
        UUID id,
        String buyerId,
        @JsonIgnore String idempotencyKey,
        String fingerprint,
        @Nullable String cartVersion,
        List<Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Progress progress) {

    /** {@code sale} is the key of the sale whose limit these units count against, wherever the product moves. */
    record Line(String sku, String name, int price, int quantity, String sale) {}

    Reservation with(Progress next) {
        return new Reservation(
                id,
                buyerId,
                idempotencyKey,
                fingerprint,
                cartVersion,
                lines,
                total,
                currency,
                metadata,
                createdAt,
                next);
    }

    List<Movement> movements(Movement.Kind kind) {
        return lines.stream()
                .map(line -> new Movement(Inputs.keyOf(line.sku()), kind, line.quantity(), line.price(), id, null))
                .toList();
    }

    OrderEvents.Happened event(OrderEvents.Type type, String actor) {
        return new OrderEvents.Happened(id, type, progress.status().name(), actor);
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
}
