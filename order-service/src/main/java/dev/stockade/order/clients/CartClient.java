package dev.stockade.order.clients;

import dev.stockade.contracts.CartContents;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

@FeignClient("cart")
public interface CartClient {

    @PostMapping("/internal/cart-lookups")
    CartContents read(CartContents.Owner owner);

    @PostMapping("/internal/cart-clearances")
    void clear(CartContents.Clearance clearance);

    @PostMapping("/internal/cart-deletions")
    void delete(CartContents.Owner owner);
}
