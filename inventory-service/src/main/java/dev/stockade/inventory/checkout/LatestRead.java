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
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.stereotype.Component;

/**
 * The products and sales that the last batch read. In a rush the next finds them the same, and most of its buyers new, so
 * it can be judged before the database is asked. Its transaction then checks all that was assumed.
 */
@Component
class LatestRead {
    /** The rules as they would be now if nothing had been edited, no buyer had ordered before, and each were a member. */
    record Guess(CheckoutRules rules, Map<String, Product> products, Map<String, Sale> sales, Instant now) {}

    private record Read(Map<String, Product> products, Map<String, Sale> sales, long at) {}

    /** A smaller batch is no rush, and is not worth a write that may be wasted. */
    private static final int RUSH = 8;
    /** Also how long a wrong guess keeps from making another, so that a crowd of repeaters wastes one write a second. */
    private static final Duration LIFE = Duration.ofSeconds(1);

    private final ByTraffic<AtomicReference<Read>> read =
            new ByTraffic<>(traffic -> new AtomicReference<>(new Read(Map.of(), Map.of(), 0)));
    private final ByTraffic<AtomicLong> wrongAt =
            new ByTraffic<>(traffic -> new AtomicLong(System.nanoTime() - LIFE.toNanos()));

    void keep(Map<String, Product> products, Map<String, Sale> sales) {
        read.current().set(new Read(products, sales, System.nanoTime()));
    }

    void wasWrong() {
        wrongAt.current().set(System.nanoTime());
    }

    Optional<Guess> guess(int requests, Set<String> productKeys, String currency) {
        Read latest = requireNonNull(read.current().get());
        long now = System.nanoTime();
        Duration age = Duration.ofNanos(now - latest.at()).truncatedTo(ChronoUnit.MICROS);
        if (requests < RUSH
                || latest.sales().isEmpty()
                || !latest.products().keySet().containsAll(productKeys)
                || age.compareTo(LIFE) > 0
                || now - wrongAt.current().get() < LIFE.toNanos()) {
            return Optional.empty();
        }
        Instant time = latest.sales().values().iterator().next().readAt().plus(age);
        var sales = new HashMap<String, Sale>();
        latest.sales().forEach((key, sale) -> sales.put(key, sale.at(time)));
        return Optional.of(new Guess(
                new CheckoutRules(latest.products(), sales, Map.of(), Map.of(), anyone -> true, List.of(), currency),
                latest.products(),
                sales,
                time));
    }
}
