package dev.stockade.order.lifecycle;

import dev.stockade.order.payment.Payment;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Lets a sandbox's buyers pay with no money. */
@RestController
@ConditionalOnBooleanProperty("stockade.sandbox")
class TestPaymentEndpoint {

    private final PaymentProcessor payments;
    private final OwnOrders owners;
    private final JsonMapper json;

    TestPaymentEndpoint(PaymentProcessor payments, OwnOrders owners, JsonMapper json) {
        this.payments = payments;
        this.owners = owners;
        this.json = json;
    }

    @PostMapping("/api/orders/{id}/test-payment")
    ResponseEntity<byte[]> pay(Buyer buyer, @PathVariable String id, Actor actor, Deadline deadline) {
        UUID own = owners.require(id, buyer, deadline);
        return payments.report(new Payment(own, "test-" + own, 0, actor.name(), true), deadline)
                .toResponse(json, HttpStatus.OK);
    }
}
