package dev.stockade.inventory.waitingroom;

import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.membership.Members;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.ByTraffic;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;

/** Gives a batch of buyers their places, in one transaction. */
@Component
class QueueJoins {

    /** Every gateway keeps a sale's places in memory. */
    static final int MAX_PLACES = 250_000;

    private static final Refusal FULL =
            ErrorCode.BUSY.because("The waiting room is full, at " + MAX_PLACES + " buyers.");

    private final Products products;
    private final Sales sales;
    private final Places places;
    private final Members members;
    private final BuyerUnits buyerUnits;
    private final Movements movements;
    private final Transactions transactions;
    private final ByTraffic<Counter> joined;
    private final SecureRandom draw = new SecureRandom();

    QueueJoins(
            Products products,
            Sales sales,
            Places places,
            Members members,
            BuyerUnits buyerUnits,
            Movements movements,
            Transactions transactions,
            MeterRegistry meters) {
        this.products = products;
        this.sales = sales;
        this.places = places;
        this.members = members;
        this.buyerUnits = buyerUnits;
        this.movements = movements;
        this.transactions = transactions;
        this.joined = ByTraffic.counter(
                meters,
                Counter.builder("stockade.waiting.room.joins").description("Joins that got a place, or kept one"));
    }

    /** One answer for each join, in their order. Of one buyer's joins in a batch, the last that is allowed counts. */
    List<Join.Answer> join(List<Join> joins) {
        List<Join.Answer> answers = transactions.run(() -> new Round(joins).run());
        joined.current().increment((double)
                answers.stream().filter(answer -> answer.place() != null).count());
        return answers;
    }

    /** One attempt: what it has read under its locks, and what it will write. */
    private final class Round {

        private final List<Join> joins;
        private final Map<String, Product> stock;
        private final Map<String, Sale> rules;
        private final Map<Account, Place> current;
        private final Map<Account, BuyerUnits.Tally> tallies;
        private final Map<String, Long> crowd;
        private final Set<Account> withCodes;
        private final Map<Account, Places.Entry> entries = new LinkedHashMap<>();

        Round(List<Join> joins) {
            this.joins = joins;
            var saleKeys = joins.stream().map(Join::saleKey).collect(Collectors.toSet());
            var buyerIds = joins.stream().map(Join::buyerId).toList();
            members.lockEntryShared(saleKeys);
            this.withCodes = members.of(saleKeys, buyerIds).keySet();
            // A buyer who changes product leaves one queue for another, so both are locked.
            var productKeys = new HashSet<String>();
            joins.forEach(join -> productKeys.add(Inputs.keyOf(join.sku())));
            places.of(saleKeys, buyerIds).values().forEach(place -> productKeys.add(place.productKey()));
            this.stock = products.lock(productKeys);
            this.rules = sales.lockShared(saleKeys);
            this.current = new HashMap<>(places.of(saleKeys, buyerIds));
            if (!current.values().stream().allMatch(place -> stock.containsKey(place.productKey()))) {
                throw new OptimisticLockingFailureException("A buyer changed queues meanwhile");
            }
            this.tallies = buyerUnits.read(saleKeys, buyerIds);
            this.crowd = places.countIn(saleKeys);
        }

        List<Join.Answer> run() {
            var refusals = joins.stream().map(this::consider).toList();
            write();
            return IntStream.range(0, joins.size())
                    .mapToObj(i -> refusals.get(i)
                            .map(refusal -> new Join.Answer(null, refusal))
                            .orElseGet(() -> new Join.Answer(current.get(Account.of(joins.get(i))), null)))
                    .toList();
        }

        private Optional<Refusal> consider(Join join) {
            Account account = Account.of(join);
            Sale sale = rules.get(account.saleKey());
            if (sale == null || !sale.isShown() || sale.waitingRoom() == null) {
                return Optional.of(noRoom(join.saleId(), sale));
            }
            Product product = stock.get(Inputs.keyOf(join.sku()));
            if (product == null || !sale.key().equals(product.saleKey())) {
                return Optional.of(Refusal.unknownProduct(join.sku()));
            }
            Place place = current.get(account);
            var decision = TurnRules.decide(
                    join,
                    sale,
                    product,
                    place,
                    tallies.getOrDefault(account, BuyerUnits.Tally.NONE),
                    withCodes.contains(account),
                    draw);
            if (decision instanceof TurnRules.Refuse refuse) {
                return Optional.of(refuse.refusal());
            }
            if (decision instanceof TurnRules.Enter enter) {
                if (place == null
                        && !entries.containsKey(account)
                        && crowd.merge(sale.key(), 1L, Long::sum) > MAX_PLACES) {
                    return Optional.of(FULL);
                }
                entries.put(account, enter.entry());
            } else {
                entries.remove(account);
            }
            return Optional.empty();
        }

        private void write() {
            if (entries.isEmpty()) {
                return;
            }
            var turnsGivenUp = entries.keySet().stream()
                    .map(current::get)
                    .filter(place -> place != null && place.state() == Place.State.ADMITTED)
                    .map(place -> Movement.of(place, Movement.Kind.TURN_ENDED))
                    .toList();
            var queued = places.queue(entries.values());
            if (queued.size() < entries.size()) {
                throw new OptimisticLockingFailureException("A buyer joined another queue meanwhile");
            }
            current.putAll(queued);
            if (!turnsGivenUp.isEmpty()) {
                movements.apply(turnsGivenUp);
            }
        }
    }

    static Refusal noRoom(String saleId, @Nullable Sale sale) {
        return sale == null || !sale.isShown()
                ? Refusal.unknownSale(saleId)
                : ErrorCode.NOT_FOUND.because("Sale " + sale.id() + " has no waiting room. Order from it directly.");
    }
}
