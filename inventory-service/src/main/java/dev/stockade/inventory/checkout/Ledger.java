package dev.stockade.inventory.checkout;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.inventory.hold.HoldEffects;
import dev.stockade.inventory.hold.HoldOutbox;
import dev.stockade.inventory.hold.Holds;
import dev.stockade.inventory.membership.Members;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.Places;
import dev.stockade.support.sql.Pipeline;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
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
        Members members,
        Movements movements,
        HoldOutbox outbox,
        Transactions transactions,
        LatestRead latest,
        ShopCurrency currency) {

    /** One outcome for each request, in their order, and the stock of the products as it then stood. */
    record Verdict(List<HoldOutcome> outcomes, Collection<StockLevel> levels, Set<String> queuedFor) {}

    /**
     * Judges each request on its own, with no lock and no write. Refusals and repeats are final; a {@code Changed}
     * only means that the request is worth a {@link #reserve}.
     */
    Verdict preview(List<HoldRequest> requests) {
        var productKeys = HoldRequest.productKeysOf(requests);
        return transactions.pipelined(pipeline -> {
            var stock = pipeline.add(products.byKeyQuery(productKeys));
            var unread = rulesFor(pipeline, requests, productKeys, stock);
            pipeline.commit();
            CheckoutRules rules = unread.get();
            return new Verdict(
                    requests.stream().map(rules::judge).toList(),
                    levelsOf(stock.get()).values(),
                    rules.queuedFor());
        });
    }

    /** Decides the requests in their order, in one transaction. {@code productKeys} covers all that they name. */
    Verdict reserve(List<HoldRequest> requests, Set<String> productKeys) {
        return latest.guess(requests.size(), productKeys, currency.code())
                .flatMap(guess -> writeUnread(requests, productKeys, guess))
                .orElseGet(() -> readAndWrite(requests, productKeys));
    }

    /** Two round trips: one locks and reads, the other writes and commits. */
    private Verdict readAndWrite(List<HoldRequest> requests, Set<String> productKeys) {
        return transactions.pipelined(pipeline -> {
            var stock = pipeline.add(products.lockQuery(productKeys));
            pipeline.add(sales.lockSharedQuery(productKeys));
            CheckoutRules rules =
                    rulesFor(pipeline, requests, productKeys, stock).get();
            return write(pipeline, rules.decide(requests), rules, stock.get());
        });
    }

    /** One round trip. Empty if the guess was wrong, or would refuse anyone: no refusal rests on a guess. */
    private Optional<Verdict> writeUnread(List<HoldRequest> requests, Set<String> productKeys, LatestRead.Guess guess) {
        var outcomes = guess.rules().decide(requests);
        if (!outcomes.stream().allMatch(HoldOutcome.Changed.class::isInstance)
                || !HoldRequest.productKeysOf(requests).equals(productKeys)) {
            return Optional.empty();
        }
        var assumedMembers = Assumptions.members(guess, requests);
        var verdict = transactions.attempt(pipeline -> {
            pipeline.add(products.lockUnreadQuery(productKeys));
            pipeline.add(sales.lockSharedQuery(productKeys));
            pipeline.add(Assumptions.checkQuery(guess, requests));
            if (!assumedMembers.isEmpty()) {
                pipeline.add(members.requireQuery(assumedMembers));
            }

            return write(pipeline, outcomes, guess.rules(), Map.of());
        });
        if (verdict.isEmpty()) {
            latest.wasWrong();
        }
        return verdict;
    }

    private Supplier<CheckoutRules> rulesFor(
            Pipeline pipeline,
            List<HoldRequest> requests,
            Set<String> productKeys,
            Supplier<Map<String, Product>> stock) {
        var buyerIds = requests.stream().map(HoldRequest::buyerId).toList();
        var theirSales = pipeline.add(sales.ofProductsQuery(productKeys));
        var units = pipeline.add(buyerUnits.byProductsQuery(productKeys, buyerIds));
        var turns = pipeline.add(places.byProductsQuery(productKeys, buyerIds));
        var admitted = pipeline.add(members.byProductsQuery(productKeys, buyerIds));
        // Read last: if the stock or the limit already counts a winner's order, this finds it, and the retry wins too.
        var earlier = pipeline.add(holds.madeByQuery(requests));
        return () -> {
            if (!theirSales.get().keySet().equals(Product.saleKeysOf(stock.get().values()))) {
                throw new OptimisticLockingFailureException("A product that was not locked changed its sale meanwhile");
            }
            latest.keep(stock.get(), theirSales.get());
            return new CheckoutRules(
                    stock.get(),
                    theirSales.get(),
                    units.get(),
                    turns.get(),
                    admitted.get()::containsKey,
                    earlier.get(),
                    currency.code());
        };
    }

    private Verdict write(
            Pipeline pipeline, List<HoldOutcome> outcomes, CheckoutRules rules, Map<String, Product> stock) {
        var made = outcomes.stream()
                .filter(HoldOutcome.Changed.class::isInstance)
                .map(outcome -> ((HoldOutcome.Changed) outcome).hold())
                .toList();
        var levels = levelsOf(stock);
        if (!made.isEmpty()) {
            insert(pipeline, made, rules).forEach(level -> levels.put(level.productKey(), level));
        }
        return new Verdict(outcomes, levels.values(), rules.queuedFor());
    }

    private List<StockLevel> insert(Pipeline pipeline, List<Hold> made, CheckoutRules rules) {
        var effects = new HoldEffects();
        rules.usedTurns()
                .keySet()
                .forEach(turn -> effects.movements().add(Movement.of(turn, Movement.Kind.TURN_ENDED)));
        made.forEach(effects::addNew);
        // The buyer may have ordered another product of the sale meanwhile.
        pipeline.add(buyerUnits.addQuery(effects.tallies(), rules::mostFor));
        pipeline.add(holds.insertQuery(made));
        outbox.add(pipeline, made);
        if (!rules.usedTurns().isEmpty()) {
            pipeline.add(places.orderedQuery(rules.usedTurns()));
        }
        var levels = pipeline.add(movements.applyQuery(effects.movements(), null));
        pipeline.commit();
        return levels.get();
    }

    private static Map<String, StockLevel> levelsOf(Map<String, Product> stock) {
        var levels = new HashMap<String, StockLevel>();
        stock.forEach((key, product) -> levels.put(key, product.level()));
        return levels;
    }
}
