package dev.stockade.order.handover;

import dev.stockade.contracts.HandOverPage;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

@FeignClient(name = "inventory", contextId = "hand-over", path = "/internal/hand-over")
public interface HandOverClient {

    @GetMapping
    HandOverPage read(@RequestParam long after);

    @DeleteMapping
    void forget();
}
