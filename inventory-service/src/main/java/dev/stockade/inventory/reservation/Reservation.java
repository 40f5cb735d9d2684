package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.inventory.events.OrderEvents;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.BuyerUnits.Tally;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.web.Inputs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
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
                .map(line -> new Movement(
                        Inputs.keyOf(line.sku()), line.sale(), kind, line.quantity(), line.price(), id, null))
                .toList();
    }

    OrderEvents.Happened event(OrderEvents.Type type, String actor) {
        return new OrderEvents.Happened(id, type, progress.status().name(), actor);
    }

    /** Adds to the buyer's tally in each of the order's sales: {@code each.units()} for a unit, and the rest once. */
    void countIn(Map<Account, Tally> tallies, Tally each) {
        lines.stream()
                .collect(Collectors.groupingBy(Line::sale, Collectors.summingLong(Line::quantity)))
                .forEach((sale, units) -> tallies.merge(
                        new Account(sale, buyerId),
                        new Tally(units * each.units(), each.openHolds(), each.unpaid()),
                        Tally::plus));
    }

    void countAsNewIn(Map<Account, Tally> tallies) {
        countIn(tallies, new Tally(1, isFree() ? 0 : 1, 0));
    }

    @JsonIgnore
    boolean isFree() {
        return total == 0;
    }
}
