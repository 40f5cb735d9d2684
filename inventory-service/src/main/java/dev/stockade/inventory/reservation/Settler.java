package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.reservation.Reservation.Status;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.Places;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Pays, cancels, refunds and expires. A reservation's row settles races between them, so Redis has no part in it: a
 * counter that misses returned units is corrected by the next buyer who wants them.
 */
@Component
class Settler {

    private static final int EXPIRY_BATCH = 500;

    private record Settled(List<Outcome> outcomes, Till till) {}

    private final Reservations reservations;
    private final Products products;
    private final BuyerUnits buyerUnits;
    private final Places places;
    private final Movements movements;
    private final Changes changes;
    private final Transactions transactions;
    private final Map<Status, Counter> reached = new EnumMap<>(Status.class);

    Settler(
            Reservations reservations,
            Products products,
            BuyerUnits buyerUnits,
            Places places,
            Movements movements,
            Changes changes,
            Transactions transactions,
            MeterRegistry meters) {
        this.reservations = reservations;
        this.products = products;
        this.buyerUnits = buyerUnits;
        this.places = places;
        this.movements = movements;
        this.changes = changes;
        this.transactions = transactions;
        for (Status status : List.of(Status.PAID, Status.CANCELLED, Status.EXPIRED, Status.REFUNDED)) {
            reached.put(
                    status, meters.counter("stockade.orders." + status.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** One outcome for each settlement, in their order. */
    List<Outcome> settle(List<Settlement> settlements) {
        Settled settled = transactions.run(() -> {
            var till = new Till(
                    reservations.lock(settlements.stream().map(Settlement::id).toList()));
            var outcomes = settlements.stream().map(till::settle).toList();
            return new Settled(outcomes, write(till));
        });
        count(settled.till());
        return settled.outcomes();
    }

    /** Expires one batch of lapsed holds. True when more may be waiting. */
    boolean expire() {
        Till till = transactions.run(() -> write(new Till(reservations.lockLapsed(EXPIRY_BATCH))));
        count(till);
        return till.steps().size() == EXPIRY_BATCH;
    }

    private Till write(Till till) {
        if (till.steps().isEmpty()) {
            return till;
        }
        reservations.update(till.changed());
        // No answer carries an expiry to order-service, so it is offered at once.
        var byExpiry = till.steps().stream().collect(Collectors.groupingBy(step -> step.status() == Status.EXPIRED));
        byExpiry.forEach((expired, steps) ->
                changes.record(steps, expired ? Changes.Offer.AT_ONCE : Changes.Offer.IF_UNCONFIRMED));
        // Products before buyers' units, as in reserving; and last, because the crowd waits for these rows.
        products.lock(till.movements().stream().map(Movement::productKey).collect(Collectors.toSet()));
        var closed =
                till.changed().stream().filter(each -> each.closedAt() != null).toList();
        var freed = Reservation.unitsOf(closed, -1);
        buyerUnits.add(freed);
        places.ordersLapsed(freed.keySet(), closed.stream().map(Reservation::id).toList());
        movements.apply(till.movements());
        return till;
    }

    private void count(Till till) {
        till.steps().forEach(step -> requireNonNull(reached.get(step.status())).increment());
    }
}
