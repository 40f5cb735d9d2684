package dev.stockade.order.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.contracts.Finding;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Deadline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Checks stock, holds and orders against each other, for one product or for the whole shop. */
@RestController
record AuditEndpoint(AuditClient ledger, Orders orders, OrderSearch search, OrderCheck check, MoneyCheck money) {

    record Report(
            boolean ok,
            List<Finding> findings,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> warnings) {}

    @GetMapping("/api/admin/audit")
    Report audit(@RequestParam(required = false) @Nullable String sku, Deadline deadline) {
        var filter = OrderFilter.ofProduct(sku);
        var findings = new LinkedHashSet<>(ledger.findings(filter.sku()));
        if (filter.sku() == null) {
            findings.addAll(money.revenue());
        }
        scan(
                findings,
                deadline,
                cursor -> search.list(filter, new Paging(cursor, Paging.MAX_LIMIT))
                        .map(Order::id));
        scan(
                findings,
                deadline,
                cursor -> withoutOrders(Optional.ofNullable(ledger.holdIds(filter.sku(), cursor))
                        .orElseThrow(() ->
                                Refusal.unknownProduct(String.valueOf(sku)).raise())));
        return new Report(
                findings.isEmpty(),
                findings.stream().limit(Finding.MAX_REPORTED).toList(),
                filter.sku() == null ? money.sharedReferences() : List.of());
    }

    /** The others were compared when the orders were scanned. */
    private Page<UUID> withoutOrders(Page<UUID> holds) {
        var stored = orders.summaries(holds.items()).keySet();
        return new Page<>(
                holds.items().stream().filter(id -> !stored.contains(id)).toList(), holds.next());
    }

    private void scan(Set<Finding> findings, Deadline deadline, Function<@Nullable String, Page<UUID>> pages) {
        String cursor = null;
        do {
            if (deadline.millisLeft() <= 0) {
                throw Refusal.UNAVAILABLE.raise();
            }
            Page<UUID> page = pages.apply(cursor);
            findings.addAll(check.of(page.items()));
            cursor = page.next();
        } while (cursor != null && findings.size() < Finding.MAX_REPORTED);
    }
}
