package dev.stockade.cart.store;

import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What order-service calls. */
@RestController
class CheckoutEndpoints {

    record Owner(String buyerId) {}

    record Clearance(String buyerId, UUID orderId, String cartVersion, List<Cart.Line> lines) {}

    private final Carts carts;

    CheckoutEndpoints(Carts carts) {
        this.carts = carts;
    }

    @PostMapping("/internal/cart-lookups")
    Cart read(@RequestBody Owner owner) {
        return carts.read(owner.buyerId());
    }

    @PostMapping("/internal/cart-clearances")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void clear(@RequestBody Clearance clearance) {
        carts.clear(clearance.buyerId(), clearance.orderId(), clearance.cartVersion(), clearance.lines());
    }
}
