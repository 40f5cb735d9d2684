package dev.stockade.order.report;

import dev.stockade.contracts.SaleStock;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.math.BigInteger;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** How a sale is going: its stock from inventory-service, and its orders and revenue from here. */
@RestController
record SaleReports(InventoryClient inventory, Revenue revenue, OrderTimelines timelines) {

    record Report(
            long total,
            long available,
            long held,
            long sold,
            BigInteger revenue,
            String currency,
            int bucketSeconds,
            List<OrderTimelines.Bucket> orders) {}

    @GetMapping("/api/admin/sales/{id}/report")
    Report report(@PathVariable String id) {
        String key = Inputs.keyOf(Inputs.id("id", id));
        SaleStock stock = inventory.stockOf(key).stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownSale(id).raise());
        return new Report(
                stock.available() + stock.held() + stock.sold(),
                stock.available(),
                stock.held(),
                stock.sold(),
                revenue.of(key),
                stock.currency(),
                OrderTimelines.BUCKET_SECONDS,
                timelines.of(key));
    }
}
