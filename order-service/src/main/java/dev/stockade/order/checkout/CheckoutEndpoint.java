package dev.stockade.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.book.Outcome;
import dev.stockade.web.Code;
import dev.stockade.web.Rehearsal;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import dev.stockade.web.servlet.IdempotencyKey;
import dev.stockade.web.servlet.Problems;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
class CheckoutEndpoint {

    private static final List<Code> REASONS = List.of(
            Code.UNKNOWN_PRODUCT,
            Code.NOT_ADMITTED,
            Code.SOLD_OUT,
            Code.LIMIT_EXCEEDED,
            Code.TOO_MANY_UNPAID,
            Code.SALE_NOT_OPEN,
            Code.SALE_PAUSED,
            Code.SALE_CLOSED,
            Code.PRICE_CHANGED,
            Code.CART_CHANGED,
            Code.CART_EMPTY,
            Code.KEY_REUSED,
            Code.BUSY,
            Code.UNAVAILABLE,
            Code.INTERNAL_ERROR);

    private final Checkout checkout;
    private final JsonMapper json;
    private final Timer latency;
    private final Map<Code, Counter> rejected = new EnumMap<>(Code.class);

    CheckoutEndpoint(Checkout checkout, JsonMapper json, MeterRegistry meters) {
        this.json = json;
        this.checkout = checkout;
        this.latency = Timer.builder("stockade.checkout")
                .description("From a well-formed checkout to its answer")
                .serviceLevelObjectives(IntStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2000, 4000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
        var counters = Counter.builder("stockade.orders.rejected")
                .description("Well-formed checkouts that got no order")
                .withRegistry(meters);
        REASONS.forEach(code ->
                rejected.put(code, counters.withTag("reason", code.name().toLowerCase(Locale.ROOT))));
    }

    @PostMapping("/api/orders")
    ResponseEntity<byte[]> place(Buyer buyer, IdempotencyKey key, Deadline deadline, @RequestBody OrderForm form) {
        long start = System.nanoTime();
        Outcome outcome;
        try {
            outcome = checkout.place(buyer, key, form, deadline);
        } catch (RuntimeException failure) {
            outcome = new Outcome.Refused(Problems.refusalFor(failure));
        }
        if (!Rehearsal.plays(buyer.id())) {
            count(outcome, System.nanoTime() - start);
        }
        return outcome.toResponse(json, HttpStatus.CREATED);
    }

    private void count(Outcome outcome, long nanos) {
        latency.record(nanos, TimeUnit.NANOSECONDS);
        if (outcome instanceof Outcome.Refused refused) {
            requireNonNull(rejected.get(refused.refusal().code())).increment();
        }
    }
}
