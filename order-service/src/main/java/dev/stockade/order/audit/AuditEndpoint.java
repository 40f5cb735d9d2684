package dev.stockade.order.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.order.book.Order;
import dev.stockade.order.book.OrderFilter;
import dev.stockade.order.book.Orders;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.Refusal;
import dev.stockade.web.servlet.Deadline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Checks stock, reservations and orders against each other, for one product or for the whole shop. */
@RestController
class AuditEndpoint {

    record Report(
            boolean ok,
            List<Finding> findings,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> warnings) {}

    private final LedgerAudit ledger;
    private final Orders orders;
    private final OrderCheck check;

    AuditEndpoint(LedgerAudit ledger, Orders orders, OrderCheck check) {
        this.ledger = ledger;
        this.orders = orders;
        this.check = check;
    }

    @GetMapping("/api/admin/audit")
    Report audit(@RequestParam(required = false) @Nullable String sku, Deadline deadline) {
        var filter = OrderFilter.parse(sku, null, null, null, null);
        var found = ledger.findings(filter.sku());
        if (found.refusal() != null) {
            throw found.refusal().raise();
        }
        var findings = new LinkedHashSet<>(found.findings());
        scan(
                findings,
                deadline,
                cursor -> orders.list(filter, new Paging(cursor, Paging.MAX_LIMIT))
                        .map(Order::id));
        scan(findings, deadline, cursor -> withoutOrders(ledger.reservationIds(filter.sku(), cursor)));
        return new Report(
                findings.isEmpty(),
                findings.stream().limit(Finding.MAX_REPORTED).toList(),
                found.warnings());
    }

    /** The others were compared when the orders were scanned. */
    private Page<UUID> withoutOrders(Page<UUID> reservations) {
        var stored = orders.sizesOf(reservations.items()).keySet();
        return new Page<>(
                reservations.items().stream().filter(id -> !stored.contains(id)).toList(), reservations.next());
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
