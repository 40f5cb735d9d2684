package dev.stockade.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.store.Outcome;
import dev.stockade.support.ErrorCode;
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

/** Counts each well-formed checkout. */
final class CheckoutMeters {
    private static final List<ErrorCode> REASONS = List.of(
            ErrorCode.UNKNOWN_PRODUCT,
            ErrorCode.NOT_ADMITTED,
            ErrorCode.CHALLENGE_NEEDED,
            ErrorCode.SOLD_OUT,
            ErrorCode.LIMIT_EXCEEDED,
            ErrorCode.TOO_MANY_UNPAID,
            ErrorCode.SALE_NOT_OPEN,
            ErrorCode.SALE_PAUSED,
            ErrorCode.SALE_CLOSED,
            ErrorCode.PRICE_CHANGED,
            ErrorCode.CART_CHANGED,
            ErrorCode.CART_EMPTY,
            ErrorCode.KEY_REUSED,
            ErrorCode.BUSY,
            ErrorCode.UNAVAILABLE,
            ErrorCode.INTERNAL_ERROR);

    private final Timer latency;
    private final Map<ErrorCode, Counter> rejected = new EnumMap<>(ErrorCode.class);

    CheckoutMeters(MeterRegistry meters) {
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

    void count(Outcome outcome, long nanos) {
        latency.record(nanos, TimeUnit.NANOSECONDS);
        if (outcome instanceof Outcome.Refused refused) {
            requireNonNull(rejected.get(refused.refusal().code())).increment();
        }
    }
}
