package dev.stockade.order.audit;

import dev.stockade.contracts.Finding;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** inventory-service's half of the audit. A client of its own, because these calls may take long. */
@FeignClient(name = "inventory", contextId = "ledger-audit")
interface AuditClient {

    @GetMapping("/internal/audit/findings")
    List<Finding> findings(@RequestParam(required = false) @Nullable String sku);

    /** Null for a product that does not exist. */
    @GetMapping("/internal/audit/hold-ids?limit=" + Paging.MAX_LIMIT)
    @Nullable
    Page<UUID> holdIds(
            @RequestParam(required = false) @Nullable String sku,
            @RequestParam(required = false) @Nullable String cursor);
}
