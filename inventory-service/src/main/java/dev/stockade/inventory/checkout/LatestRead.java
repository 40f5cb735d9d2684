package dev.stockade.inventory.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.support.ByTraffic;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.stereotype.Component;

/**
 * The products and sales as batches last read them. In a rush the next finds them the same, and most of its buyers new, so
 * it can be judged before the database is asked. Its transaction then checks all that was assumed.
 */
@Component
class LatestRead {
    /** The rules as they would be now if nothing had been edited, no buyer had ordered before, and each were a member. */
    record Guess(CheckoutRules rules, Map<String, Product> products, Map<String, Sale> sales, Instant now) {}

    private record Read(Map<String, Sale> sales, long at) {}

    /** A smaller batch is no rush, and is not worth a write that may be wasted. */
    private static final int RUSH = 8;
    /** Enough for every variant of a large drop, in about 10 MiB at the most. */
    private static final int MAX_PRODUCTS = 2_048;

    /** Also how long a wrong guess keeps from making another, so that a crowd of repeaters wastes one write a second. */
    private static final Duration LIFE = Duration.ofSeconds(1);

    private final ByTraffic<AtomicReference<Read>> read =
            new ByTraffic<>(traffic -> new AtomicReference<>(new Read(Map.of(), 0)));
    private final ByTraffic<Map<String, Product>> known = new ByTraffic<>(traffic -> new ConcurrentHashMap<>());
    private final ByTraffic<AtomicLong> wrongAt =
            new ByTraffic<>(traffic -> new AtomicLong(System.nanoTime() - LIFE.toNanos()));

    void keep(Map<String, Product> products, Map<String, Sale> sales) {
        if (known.current().size() + products.size() > MAX_PRODUCTS) {
            known.current().clear();
        }
        known.current().putAll(products);
        read.current().set(new Read(sales, System.nanoTime()));
    }

    void wasWrong() {
        wrongAt.current().set(System.nanoTime());
        known.current().clear();
    }

    Optional<Guess> guess(int requests, Set<String> productKeys, String currency) {
        Read latest = requireNonNull(read.current().get());
        long now = System.nanoTime();
        Duration age = Duration.ofNanos(now - latest.at()).truncatedTo(ChronoUnit.MICROS);
        if (requests < RUSH
                || latest.sales().isEmpty()
                || age.compareTo(LIFE) > 0
                || now - wrongAt.current().get() < LIFE.toNanos()) {
            return Optional.empty();
        }
        var products = new HashMap<String, Product>();
        for (String key : productKeys) {
            Product product = known.current().get(key);
            if (product == null || product.saleKey() == null || !latest.sales().containsKey(product.saleKey())) {
                return Optional.empty();
            }
            products.put(key, product);
        }
        Instant time = latest.sales().values().iterator().next().readAt().plus(age);
        var sales = new HashMap<String, Sale>();
        latest.sales().forEach((key, sale) -> sales.put(key, sale.at(time)));
        return Optional.of(new Guess(
                new CheckoutRules(products, sales, Map.of(), Map.of(), anyone -> true, List.of(), currency),
                products,
                sales,
                time));
    }
}
