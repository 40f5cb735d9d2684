package dev.stockade.order.audit;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.Refusal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** inventory-service's half of the audit. A client of its own, because these calls may take long. */
@FeignClient(name = "inventory", contextId = "ledger-audit")
interface LedgerAudit {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Result(
            List<Finding> findings,
            List<Finding> warnings,
            @Nullable Refusal refusal) {}

    @GetMapping("/internal/audit/findings")
    Result findings(@RequestParam(required = false) @Nullable String sku);

    @GetMapping("/internal/audit/reservation-ids?limit=" + Paging.MAX_LIMIT)
    Page<UUID> reservationIds(
            @RequestParam(required = false) @Nullable String sku,
            @RequestParam(required = false) @Nullable String cursor);
}
