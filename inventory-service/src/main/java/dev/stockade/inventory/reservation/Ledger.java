package dev.stockade.inventory.reservation;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.inventory.events.OrderEvents;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.Places;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;

/** The last word on who gets stock. It is correct with no lock in Redis and whatever the counters say. */
@Component
class Ledger {

    /** One outcome for each request, in their order, and the stock of the products as it then stood. */
    record Verdict(List<Outcome> outcomes, Collection<StockLevel> levels, Set<String> queuedFor) {}

    private final Products products;
    private final Sales sales;
    private final Reservations reservations;
    private final BuyerUnits buyerUnits;
    private final Places places;
    private final Movements movements;
    private final Changes changes;
    private final OrderEvents events;
    private final Transactions transactions;
    private final ShopCurrency currency;
    private final Counter paid;

    Ledger(
            Products products,
            Sales sales,
            Reservations reservations,
            BuyerUnits buyerUnits,
            Places places,
            Movements movements,
            Changes changes,
            OrderEvents events,
            Transactions transactions,
            ShopCurrency currency,
            MeterRegistry meters) {
        this.paid = meters.counter("stockade.orders.paid");
        this.products = products;
        this.sales = sales;
        this.reservations = reservations;
        this.buyerUnits = buyerUnits;
        this.places = places;
        this.movements = movements;
        this.changes = changes;
        this.events = events;
        this.transactions = transactions;
        this.currency = currency;
    }

    /**
     * Judges each request on its own, with no lock and no write. Refusals and repeats are final; a {@code Changed}
     * only means that the request is worth a {@link #reserve}.
     */
    Verdict preview(List<ReservationRequest> requests) {
        var stock = products.byKey(ReservationRequest.productKeysOf(requests));
        Shelf shelf = shelf(requests, stock, sales.byKey(saleKeysOf(stock)));
        return new Verdict(
                requests.stream().map(shelf::judge).toList(), levelsOf(stock).values(), shelf.queuedFor());
    }

    /** Decides the requests in their order, in one transaction. {@code productKeys} covers all that they name. */
    Verdict reserve(List<ReservationRequest> requests, Set<String> productKeys) {
        Verdict verdict = transactions.run(() -> {
            var stock = products.lock(productKeys);
            Shelf shelf = shelf(requests, stock, sales.holdStill(saleKeysOf(stock)));
            var outcomes = new ArrayList<Outcome>();
            var made = new ArrayList<Reservation>();
            for (var request : requests) {
                Outcome outcome = shelf.judge(request);
                if (outcome instanceof Outcome.Changed changed) {
                    shelf.take(changed.reservation());
                    made.add(changed.reservation());
                }
                outcomes.add(outcome);
            }
            var levels = levelsOf(stock);
            if (!made.isEmpty()) {
                write(made, shelf).forEach(level -> levels.put(level.productKey(), level));
            }
            return new Verdict(outcomes, levels.values(), shelf.queuedFor());
        });
        paid.increment((double) verdict.outcomes().stream()
                .filter(outcome -> outcome instanceof Outcome.Changed made
                        && made.reservation().isFree())
                .count());
        return verdict;
    }

    private Shelf shelf(List<ReservationRequest> requests, Map<String, Product> stock, Map<String, Sale> rules) {

        var queued = rules.values().stream()
                .filter(sale -> sale.waitingRoom() != null)
                .map(Sale::key)
                .toList();
        var buyerIds = requests.stream().map(ReservationRequest::buyerId).toList();
        var units = buyerUnits.read(rules.keySet(), buyerIds);
        var turns = places.of(queued, buyerIds);
        // Read last: if the stock or the limit already counts a winner's order, this finds it, and the retry wins too.
        var earlier = reservations.madeBy(requests);
        return new Shelf(stock, rules, units, turns, earlier, currency.code());
    }

    private List<StockLevel> write(List<Reservation> made, Shelf shelf) {
        var added = new HashMap<BuyerUnits.Account, BuyerUnits.Tally>();
        made.forEach(each -> each.countAsNewIn(added));
        buyerUnits.add(added).forEach((account, tally) -> {
            if (shelf.isOverLimit(account, tally)) {
                throw new OptimisticLockingFailureException("The buyer ordered another product of the sale meanwhile");
            }
        });
        reservations.insert(made);
        changes.record(made, Changes.Offer.IF_UNCONFIRMED);
        places.ordered(shelf.usedTurns());
        var moved = new ArrayList<Movement>();
        var happened = new ArrayList<OrderEvents.Happened>();
        shelf.usedTurns().keySet().forEach(turn -> moved.add(turn.movement(Movement.Kind.TURN_ENDED)));
        for (Reservation each : made) {
            moved.addAll(each.movements(Movement.Kind.HELD));
            happened.add(new OrderEvents.Happened(
                    each.id(), OrderEvents.Type.PLACED, Progress.Status.PENDING_PAYMENT.name(), "buyer"));
            if (each.isFree()) {
                moved.addAll(each.movements(Movement.Kind.SOLD));
                happened.add(each.event(OrderEvents.Type.PAID, Till.SYSTEM));
            }
        }
        var levels = movements.apply(moved);
        events.append(happened);
        return levels;
    }

    private static Set<String> saleKeysOf(Map<String, Product> stock) {
        return stock.values().stream()
                .map(Product::saleKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static Map<String, StockLevel> levelsOf(Map<String, Product> stock) {
        var levels = new HashMap<String, StockLevel>();
        stock.forEach((key, product) -> levels.put(key, product.level()));
        return levels;
    }
}
