package dev.stockade.order.clients;

import dev.stockade.contracts.BuyerAlias;
import dev.stockade.contracts.BuyerMerge;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** Puts another id in a buyer's place in the ledger. A client of its own, because these calls read every hold. */
@FeignClient(name = "inventory", contextId = "buyer-ids")
public interface BuyerIdClient {
    @PostMapping("/internal/buyer-aliases")
    boolean replace(BuyerAlias buyer);

    @PostMapping("/internal/buyer-merges")
    void merge(BuyerMerge buyer);
}
