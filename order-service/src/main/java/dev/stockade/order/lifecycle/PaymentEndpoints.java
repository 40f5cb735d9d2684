package dev.stockade.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.BatchedCall;
import dev.stockade.contracts.Hold;
import dev.stockade.order.batch.BatchedCalls;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.Inputs;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Refusal;
import dev.stockade.support.Traffic;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
record PaymentEndpoints(
        PaymentProcessor payments, OwnOrders owners, BatchedCalls batches, JsonMapper json, ProcessSettings settings) {
    record PaymentForm(String reference, Long amount) {
        PaymentForm {
            Inputs.text("reference", reference, Inputs.MAX_NAME_LENGTH);
            Inputs.within("amount", amount, 0, Inputs.MAX_ORDER_TOTAL);
        }

        Payment toPayment(UUID orderId, String actor) {
            return new Payment(orderId, reference, amount, actor, false);
        }
    }

    /** Both of the calls below, as a gateway sends them together. A buyer's is a test payment. */
    @PostMapping("/internal/payments")
    List<BatchedCall.Answer> payAll(@RequestBody List<BatchedCall> calls) {
        var buyers =
                owners.ofSmall(calls.stream().map(PaymentEndpoints::orderOf).toList());
        return batches.serve(calls, payments.batcher(), call -> enqueue(call, buyers), this::answer);
    }

    @PostMapping("/api/admin/orders/{id}/payment")
    ResponseEntity<byte[]> pay(@PathVariable String id, Actor actor, Deadline deadline, @RequestBody PaymentForm form) {
        return answer(payments.report(form.toPayment(Inputs.opaqueId(id), actor.name()), deadline)
                .forPaymentSystem(actor.name()));
    }

    @PostMapping("/api/orders/{id}/test-payment")
    ResponseEntity<byte[]> payOwn(Buyer buyer, @PathVariable String id, Deadline deadline) {
        if (!takesTestPayments()) {
            throw Refusal.NOT_FOUND.raise();
        }
        return answer(payments.report(testPayment(owners.require(id, buyer, deadline)), deadline));
    }

    private @Nullable Future<Outcome> enqueue(BatchedCall call, Map<UUID, String> buyers) {
        UUID order = orderOf(call);
        String owner = buyers.get(order);
        if (owner == null || (call.buyerId() != null && !(takesTestPayments() && owner.equals(call.buyerId())))) {
            return null;
        }
        Payment payment = call.buyerId() != null
                ? testPayment(order)
                : batches.formOf(call, PaymentForm.class).toPayment(order, call.actor());
        return payments.batcher()
                .enqueue(payment, new Deadline(call.deadline()), call.trace())
                .thenApply(outcome -> outcome.forPaymentSystem(call.actor()));
    }

    /** Only the buyers of a sandbox or a dry run pay with no money. */
    private boolean takesTestPayments() {
        return settings.sandbox() || Traffic.current() == Traffic.DRY_RUN;
    }

    private static Payment testPayment(UUID order) {
        return new Payment(order, "test-" + order, 0, Hold.BUYER, true);
    }

    private static UUID orderOf(BatchedCall call) {
        return Inputs.opaqueId(requireNonNull(call.orderId()));
    }

    private ResponseEntity<byte[]> answer(Outcome outcome) {
        return outcome.toResponse(json, HttpStatus.OK);
    }
}
