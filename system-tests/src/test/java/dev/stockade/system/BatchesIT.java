package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests that share a gateway's batch are still each their own. */
class BatchesIT {
    private static final int BUYERS = 60;

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();

    @Test
    void eachHasItsOwnAnswerTraceAndCountAndABadOneFailsAlone() {
        String sku = operator.newProduct(10);
        var buyers = Stream.generate(shop.client()::newBuyer).limit(BUYERS).toList();
        double soldOut = shop.metric("order-service", "stockade_orders_rejected_total.reason=\"sold_out\"");
        double batches = shop.metric("gateway", "stockade_batch_size_count.kind=\"checkout\"");
        var bodies = List.<Object>of(Map.of("lines", List.of(Buyer.line(sku, 1))), "{\"lines\": [", "x".repeat(70_000));

        var answers = Crowd.of(BUYERS, n -> buyers.get(n).order(bodies.get(n % 3), "key"));

        assertThat(answers.stream().collect(Collectors.groupingBy(Answer::outcome, Collectors.counting())))
                .isEqualTo(Map.of("201", 10L, "SOLD_OUT", 10L, "INVALID_REQUEST", 20L, "TOO_LARGE", 20L));
        for (int n = 0; n < BUYERS; n++) {
            Answer answer = answers.get(n);
            assertThat(answer.json()
                            .path(answer.status() == 201 ? "buyerId" : "traceId")
                            .asString())
                    .isEqualTo(answer.status() == 201 ? buyers.get(n).id() : answer.header("Stockade-Trace-Id"));
        }
        assertThat(shop.metric("order-service", "stockade_orders_rejected_total.reason=\"sold_out\""))
                .isEqualTo(soldOut + 10);
        assertThat(shop.metric("gateway", "stockade_batch_size_count.kind=\"checkout\"") - batches)
                .isBetween(1.0, 39.0);
    }

    @Test
    void aFrozenCartHoldsUpNoDirectOrder() {
        String sku = operator.newProduct(100);
        Buyer withCart = shop.client().newBuyer().once(Duration.ofSeconds(30));
        Buyer direct = shop.client().newBuyer();
        String version = withCart.addToCart(sku, 1).expect(200).get("version").asString();
        direct.buy(sku, 1).expect(201);
        double batched = shop.metric("gateway", "stockade_batch_size_sum.kind=\"checkout\"");
        var carts = shop.processes("cart-service").get(0);

        shop.signal(carts, "STOP");
        try {
            var stuck = CompletableFuture.supplyAsync(() -> withCart.checkOut(version, "key"));
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> shop.metric("gateway", "stockade_batch_size_sum.kind=\"checkout\"") > batched);

            direct.buy(sku, 1).expect(201);

            assertThat(stuck).isNotDone();
            stuck.join().expect(503, "UNAVAILABLE");
        } finally {
            shop.signal(carts, "CONT");
        }
    }

    @Test
    void aBuyerCannotPayForAnothersOrder() {
        Buyer owner = shop.client().newBuyer();
        String order =
                owner.buy(operator.newProduct(1), 1).expect(201).get("id").asString();

        shop.client().newBuyer().pay(order).expect(404, "UNKNOWN_ORDER");

        assertThat(owner.lookUp(order).expect(200).get("status").asString()).isEqualTo("PENDING_PAYMENT");
    }
}
