package dev.stockade.order.account;

import dev.stockade.contracts.BuyerMerge;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** A client of its own, because this call reads every hold. */
@FeignClient(name = "inventory", contextId = "merge")
interface MergeClient {

    @PostMapping("/internal/buyer-merges")
    void merge(BuyerMerge buyer);
}
