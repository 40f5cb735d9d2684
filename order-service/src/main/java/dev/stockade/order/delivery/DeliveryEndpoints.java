package dev.stockade.order.delivery;

import dev.stockade.order.account.Accounts;
import dev.stockade.order.lifecycle.OwnOrders;
import dev.stockade.order.shop.Shop;
import dev.stockade.order.store.Delivery;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
record DeliveryEndpoints(Addressing addressing, OwnOrders owners, OrderSearch search, Accounts accounts, Shop shop) {
    /** What a form for an address can start with. */
    record Defaults(@Nullable String email, @Nullable Delivery delivery) {}

    /** The page that sends this shows the shop's terms beside its button. */
    @PutMapping("/api/orders/{id}/delivery")
    Order addressOwn(
            Buyer buyer,
            @PathVariable String id,
            @RequestBody Delivery delivery,
            Actor actor,
            Deadline deadline,
            @RequestHeader(name = HttpHeaders.ACCEPT_LANGUAGE, required = false) @Nullable String languages) {
        UUID order = owners.require(id, buyer, deadline);
        accounts.noteLanguage(buyer.id(), Accounts.languageOf(languages));
        return addressing.address(order, delivery, actor, shop.profile().terms().orElse(null));
    }

    @PutMapping("/api/admin/orders/{id}/delivery")
    Order address(@PathVariable String id, @RequestBody Delivery delivery, Actor actor) {
        Order order = addressing.address(Inputs.opaqueId(id), delivery, actor, null);
        accounts.noteLanguage(order.buyerId(), null);
        return order;
    }

    @GetMapping("/api/orders/defaults")
    Defaults defaults(Buyer buyer) {
        return new Defaults(
                accounts.find(buyer.id()).map(Accounts.Account::email).orElse(null),
                search.lastDeliveryOf(buyer.id()).orElse(null));
    }
}
