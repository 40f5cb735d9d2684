package dev.stockade.order.erasure;

import dev.stockade.contracts.BuyerAlias;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** A client of its own, because this call reads every hold. */
@FeignClient(name = "inventory", contextId = "erasure")
interface AliasClient {
    @PostMapping("/internal/buyer-aliases")
    boolean replace(BuyerAlias buyer);
}
