package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.events.OrderEvents;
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
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Settles and expires reservations. A reservation's row settles races between them, so Redis has no part in it: a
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
    private final OrderEvents events;
    private final RefusedPayments refusedPayments;
    private final Transactions transactions;
    private final Map<OrderEvents.Type, Counter> reached = new EnumMap<>(OrderEvents.Type.class);

    Settler(
            Reservations reservations,
            Products products,
            BuyerUnits buyerUnits,
            Places places,
            Movements movements,
            Changes changes,
            OrderEvents events,
            RefusedPayments refusedPayments,
            Transactions transactions,
            MeterRegistry meters) {
        this.reservations = reservations;
        this.products = products;
        this.buyerUnits = buyerUnits;
        this.places = places;
        this.movements = movements;
        this.changes = changes;
        this.events = events;
        this.refusedPayments = refusedPayments;
        this.transactions = transactions;
        for (OrderEvents.Type type : List.of(
                OrderEvents.Type.PAID,
                OrderEvents.Type.CANCELLED,
                OrderEvents.Type.EXPIRED,
                OrderEvents.Type.REFUNDED,
                OrderEvents.Type.EXTENDED,
                OrderEvents.Type.FULFILLED)) {
            reached.put(type, meters.counter("stockade.orders." + type.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** One outcome for each settlement, in their order. */
    List<Outcome> settle(List<Settlement> settlements) {
        Settled settled = transactions.run(() -> {
            var locked =
                    reservations.lock(settlements.stream().map(Settlement::id).toList());
            var references = settlements.stream()
                    .flatMap(each ->
                            each.action() instanceof Settlement.Pay pay ? Stream.of(pay.reference()) : Stream.empty())
                    .toList();
            var till = new Till(locked, reservations.paidUnder(references));
            var outcomes = settlements.stream().map(till::settle).toList();
            return new Settled(outcomes, write(till));
        });
        count(settled.till());
        return settled.outcomes();
    }

    /** Expires one batch of lapsed holds. True when more may be waiting. */
    boolean expire() {
        Till till = transactions.run(() -> write(new Till(reservations.lockLapsed(EXPIRY_BATCH), Map.of())));
        count(till);
        return !till.steps().isEmpty();
    }

    private Till write(Till till) {
        refusedPayments.record(till.owed());
        if (till.steps().isEmpty()) {
            return till;
        }
        reservations.update(till.changed());
        till.steps().stream()
                .collect(Collectors.groupingBy(
                        Settler::offerOf, Collectors.mapping(Till.Step::reservation, Collectors.toList())))
                .forEach((offer, changed) -> changes.record(changed, offer));
        moveStock(till);
        events.append(till.steps().stream()
                .map(step -> step.reservation().event(step.type(), step.actor()))
                .toList());
        return till;
    }

    /** No answer carries an expiry to order-service. */
    private static Changes.Offer offerOf(Till.Step step) {
        return step.type() == OrderEvents.Type.EXPIRED ? Changes.Offer.AT_ONCE : Changes.Offer.IF_UNCONFIRMED;
    }

    /** Late in the transaction, because the crowd waits for these rows; and products first, as in reserving. */
    private void moveStock(Till till) {
        var moved = till.movements();
        products.lock(moved.stream().map(Movement::productKey).collect(Collectors.toSet()));
        var closed = till.changed().stream()
                .filter(each -> each.progress().closedAt() != null)
                .toList();
        var tallies = till.tallies();
        buyerUnits.add(tallies);
        places.ordersLapsed(
                tallies.keySet(), closed.stream().map(Reservation::id).toList());
        movements.apply(moved);
    }

    private void count(Till till) {
        till.steps().forEach(step -> requireNonNull(reached.get(step.type())).increment());
    }
}
