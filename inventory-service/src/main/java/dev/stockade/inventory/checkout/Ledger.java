package dev.stockade.inventory.checkout;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.inventory.hold.HoldEffects;
import dev.stockade.inventory.hold.HoldOutbox;
import dev.stockade.inventory.hold.Holds;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.Places;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;

/** The last word on who gets stock. It is correct with no lock in Redis and whatever the counters say. */
@Component
record Ledger(
        Products products,
        Sales sales,
        Holds holds,
        BuyerUnits buyerUnits,
        Places places,
        Movements movements,
        HoldOutbox outbox,
        Transactions transactions,
        ShopCurrency currency) {

    /** One outcome for each request, in their order, and the stock of the products as it then stood. */
    record Verdict(List<HoldOutcome> outcomes, Collection<StockLevel> levels, Set<String> queuedFor) {}

    /**
     * Judges each request on its own, with no lock and no write. Refusals and repeats are final; a {@code Changed}
     * only means that the request is worth a {@link #reserve}.
     */
    Verdict preview(List<HoldRequest> requests) {
        var stock = products.byKey(HoldRequest.productKeysOf(requests));
        CheckoutRules rules = rulesFor(requests, stock, sales.byKey(Product.saleKeysOf(stock.values())));
        return new Verdict(
                requests.stream().map(rules::judge).toList(), levelsOf(stock).values(), rules.queuedFor());
    }

    /** Decides the requests in their order, in one transaction. {@code productKeys} covers all that they name. */
    Verdict reserve(List<HoldRequest> requests, Set<String> productKeys) {
        return transactions.run(() -> {
            var stock = products.lock(productKeys);
            CheckoutRules rules = rulesFor(requests, stock, sales.lockShared(Product.saleKeysOf(stock.values())));
            var outcomes = new ArrayList<HoldOutcome>();
            var made = new ArrayList<Hold>();
            for (var request : requests) {
                HoldOutcome outcome = rules.judge(request);
                if (outcome instanceof HoldOutcome.Changed changed) {
                    rules.take(changed.hold());
                    made.add(changed.hold());
                }
                outcomes.add(outcome);
            }
            var levels = levelsOf(stock);
            if (!made.isEmpty()) {
                write(made, rules).forEach(level -> levels.put(level.productKey(), level));
            }
            return new Verdict(outcomes, levels.values(), rules.queuedFor());
        });
    }

    private CheckoutRules rulesFor(List<HoldRequest> requests, Map<String, Product> stock, Map<String, Sale> sales) {
        var queued = sales.values().stream()
                .filter(sale -> sale.waitingRoom() != null)
                .map(Sale::key)
                .toList();
        var buyerIds = requests.stream().map(HoldRequest::buyerId).toList();
        var units = buyerUnits.read(sales.keySet(), buyerIds);
        var turns = places.of(queued, buyerIds);
        // Read last: if the stock or the limit already counts a winner's order, this finds it, and the retry wins too.
        var earlier = holds.madeBy(requests);
        return new CheckoutRules(stock, sales, units, turns, earlier, currency.code());
    }

    private List<StockLevel> write(List<Hold> made, CheckoutRules rules) {
        var effects = new HoldEffects();
        rules.usedTurns()
                .keySet()
                .forEach(turn -> effects.movements().add(Movement.of(turn, Movement.Kind.TURN_ENDED)));
        made.forEach(effects::addNew);
        buyerUnits.add(effects.tallies()).forEach((account, tally) -> {
            if (rules.isOverLimit(account, tally)) {
                throw new OptimisticLockingFailureException("The buyer ordered another product of the sale meanwhile");
            }
        });
        holds.insert(made);
        outbox.add(made);
        places.ordered(rules.usedTurns());
        return movements.apply(effects.movements());
    }

    private static Map<String, StockLevel> levelsOf(Map<String, Product> stock) {
        var levels = new HashMap<String, StockLevel>();
        stock.forEach((key, product) -> levels.put(key, product.level()));
        return levels;
    }
}
