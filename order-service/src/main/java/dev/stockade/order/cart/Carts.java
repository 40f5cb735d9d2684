package dev.stockade.order.cart;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.order.inventory.Inventory;
import java.util.List;
import java.util.UUID;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** cart-service. */
@FeignClient("cart")
public interface Carts {

    record Owner(String buyerId) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Contents(String version, List<Inventory.Item> lines) {}

    record Clearance(String buyerId, UUID orderId, String cartVersion, List<Inventory.Item> lines) {}

    @PostMapping("/internal/cart-lookups")
    Contents read(Owner owner);

    /** Takes the ordered units out of the cart, once for each order. */
    @PostMapping("/internal/cart-clearances")
    void clear(Clearance clearance);
}
