package dev.stockade.order.settlement;

import dev.stockade.order.book.Order;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.web.servlet.Actor;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lets a sandbox's buyers pay with no money. */
@RestController
@ConditionalOnBooleanProperty("stockade.sandbox")
class TestPaymentEndpoint {

    private final Settlements settlements;

    TestPaymentEndpoint(Settlements settlements) {
        this.settlements = settlements;
    }

    @PostMapping("/api/orders/{id}/test-payment")
    ResponseEntity<byte[]> pay(Buyer buyer, @PathVariable String id, Actor actor, Deadline deadline) {
        return settlements.settle(id, buyer, actor, new Inventory.Pay("test-" + Order.parseId(id), null), deadline);
    }
}
