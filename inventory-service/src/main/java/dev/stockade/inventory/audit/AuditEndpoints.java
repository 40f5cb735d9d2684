package dev.stockade.inventory.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Finding;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The ledger's half of the audit, which order-service joins with its own. */
@RestController
@RequestMapping("/internal/audit")
record AuditEndpoints(StockAudit audit, Movements movements, JdbcClient jdbc) {

    @GetMapping("/findings")
    List<Finding> findings(@RequestParam(required = false) @Nullable String sku) {
        return sku == null ? audit.ofEverything() : audit.ofProducts(List.of(Inputs.keyOf(sku)));
    }

    /** Null for a product that does not exist: every other has the movement that created it. */
    @GetMapping("/hold-ids")
    @Nullable
    Page<UUID> holdIds(@RequestParam(required = false) @Nullable String sku, Paging paging) {
        if (sku != null) {
            var page = movements.of(Inputs.keyOf(sku), /* newestFirst= */ false, paging);
            if (page.items().isEmpty() && paging.cursor() == null) {
                return null;
            }
            var held = page.items().stream().filter(entry -> entry.kind() == Movement.Kind.HELD);
            return new Page<>(held.map(entry -> requireNonNull(entry.orderId())).toList(), page.next());
        }
        var ids = jdbc.sql("select id from hold where id > ? order by id limit ?")
                .params(paging.after(UUID::fromString).orElse(new UUID(0, 0)), paging.rowsToFetch())
                .query((row, n) -> row.getObject(1, UUID.class))
                .list();
        return paging.pageOf(ids, UUID::toString);
    }
}
