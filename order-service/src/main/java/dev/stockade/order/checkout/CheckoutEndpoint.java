package dev.stockade.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.BatchedCall;
import dev.stockade.order.batch.BatchedCalls;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.ByTraffic;
import dev.stockade.support.Inputs;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.Traffic;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.servlet.IdempotencyKey;
import dev.stockade.support.servlet.Problems;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
class CheckoutEndpoint {
    private static final int MAX_LINES_IN_A_BATCH = BatchedCalls.MAX_ORDER_BYTES / Inputs.MAX_LINE_BYTES;

    private final Checkout checkout;
    private final BatchedCalls batches;
    private final JsonMapper json;
    private final RecentCheckouts recent;
    private final ByTraffic<CheckoutMeters> meters;

    CheckoutEndpoint(
            Checkout checkout, BatchedCalls batches, JsonMapper json, RecentCheckouts recent, MeterRegistry meters) {
        this.checkout = checkout;
        this.batches = batches;
        this.json = json;
        this.recent = recent;
        this.meters = ByTraffic.metered(meters, CheckoutMeters::new);
    }

    @PostMapping("/internal/checkouts")
    List<BatchedCall.Answer> placeAll(@RequestBody List<BatchedCall> calls) {
        long start = System.nanoTime();
        recent.note(Traffic.current());
        return batches.serve(calls, checkout.batcher(), this::enqueue, outcome -> answer(outcome, start));
    }

    @PostMapping("/api/orders")
    ResponseEntity<byte[]> place(Buyer buyer, IdempotencyKey key, Deadline deadline, @RequestBody OrderForm form) {
        long start = System.nanoTime();
        recent.note(Traffic.current());
        Outcome outcome;
        try {
            outcome = checkout.place(buyer, key, form, deadline);
        } catch (RuntimeException failure) {
            outcome = new Outcome.Refused(Problems.refusalFor(failure));
        }
        return answer(outcome, start);
    }

    /** A cart's checkout is handed back, so that a slow cart holds up no other order. */
    private @Nullable Future<Outcome> enqueue(BatchedCall call) {
        var key = IdempotencyKey.parse(call.idempotencyKey());
        OrderForm form = batches.formOf(call, OrderForm.class);
        if (form.lines() == null || form.lines().size() > MAX_LINES_IN_A_BATCH) {
            return null;
        }
        return checkout.enqueue(
                new Buyer(requireNonNull(call.buyerId()), call.passedSales()),
                key,
                form,
                form.lines(),
                new Deadline(call.deadline()));
    }

    private ResponseEntity<byte[]> answer(Outcome outcome, long start) {
        meters.current().count(outcome, System.nanoTime() - start);
        return outcome.toResponse(json, HttpStatus.CREATED);
    }
}
