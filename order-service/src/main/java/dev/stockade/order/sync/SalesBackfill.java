package dev.stockade.order.sync;

import dev.stockade.order.book.Orders;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.web.Loop;
import dev.stockade.web.sql.ByteLimit;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Gives the orders that release 0.1 stored their sales, which only the ledger knew. */
@Component
class SalesBackfill {

    private static final int ORDERS_PER_STEP = 500;

    private final Orders orders;
    private final Inventory inventory;

    SalesBackfill(Orders orders, Inventory inventory) {
        this.orders = orders;
        this.inventory = inventory;
    }

    @Bean
    Loop salesBackfillLoop() {
        return Loop.draining("sales-backfill", Duration.ofSeconds(5), this::fill);
    }

    private boolean fill() {
        var sizes = orders.sizesOf(orders.withoutSales(ORDERS_PER_STEP));
        if (sizes.isEmpty()) {
            return false;
        }
        var saleKeys = new HashMap<UUID, Set<String>>();
        // An order with no reservation is the audit's to report, and must not hold this up.
        sizes.keySet().forEach(id -> saleKeys.put(id, Set.of()));
        ByteLimit.BATCH
                .inParts(
                        sizes.keySet(),
                        id -> sizes.getOrDefault(id, 0),
                        part -> inventory.lookUp(part).stream()
                                .map(standing -> Map.entry(
                                        standing.reservation().id(),
                                        standing.reservation().toEntry().saleKeys()))
                                .toList())
                .forEach(found -> saleKeys.put(found.getKey(), found.getValue()));
        orders.fillSales(saleKeys);
        return true;
    }
}
