package dev.stockade.inventory.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.web.Inputs;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.Refusal;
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
class AuditEndpoints {

    record Result(
            List<StockAudit.Finding> findings,
            List<StockAudit.Finding> warnings,
            @Nullable Refusal refusal) {}

    private final StockAudit audit;
    private final Products products;
    private final Movements movements;
    private final JdbcClient jdbc;

    AuditEndpoints(StockAudit audit, Products products, Movements movements, JdbcClient jdbc) {
        this.products = products;
        this.audit = audit;
        this.movements = movements;
        this.jdbc = jdbc;
    }

    @GetMapping("/findings")
    Result findings(@RequestParam(required = false) @Nullable String sku) {
        if (sku == null) {
            return new Result(audit.ofEverything(), audit.warnings(), null);
        }
        var keys = List.of(Inputs.keyOf(sku));
        return products.byKey(keys).isEmpty()
                ? new Result(List.of(), List.of(), Refusal.unknownProduct(sku))
                : new Result(audit.ofProducts(keys), List.of(), null);
    }

    @GetMapping("/reservation-ids")
    Page<UUID> reservationIds(@RequestParam(required = false) @Nullable String sku, Paging paging) {
        if (sku != null) {
            var page = movements.of(Inputs.keyOf(sku), /* newestFirst= */ false, paging);
            var held = page.items().stream().filter(entry -> entry.kind() == Movement.Kind.HELD);
            return new Page<>(held.map(entry -> requireNonNull(entry.orderId())).toList(), page.next());
        }
        var ids = jdbc.sql("select id from reservation where id > ? order by id limit ?")
                .params(paging.after(UUID::fromString).orElse(new UUID(0, 0)), paging.rowsToFetch())
                .query((row, n) -> row.getObject(1, UUID.class))
                .list();
        return paging.pageOf(ids, UUID::toString);
    }
}
