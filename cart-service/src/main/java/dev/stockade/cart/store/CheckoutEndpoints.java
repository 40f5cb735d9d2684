package dev.stockade.cart.store;

import dev.stockade.contracts.CartContents;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What order-service calls. */
@RestController
record CheckoutEndpoints(Carts carts) {

    @PostMapping("/internal/cart-lookups")
    CartContents read(@RequestBody CartContents.Owner owner) {
        return carts.read(owner.buyerId());
    }

    @PostMapping("/internal/cart-clearances")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void clear(@RequestBody CartContents.Clearance clearance) {
        carts.clear(clearance.buyerId(), clearance.orderId(), clearance.cartVersion(), clearance.lines());
    }

    @PostMapping("/internal/cart-deletions")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@RequestBody CartContents.Owner owner) {
        carts.delete(owner.buyerId());
    }
}
