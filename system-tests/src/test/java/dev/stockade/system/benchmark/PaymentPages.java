package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.workload.Threads;
import dev.stockade.system.stripe.StripeStandIn;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Many winners want a payment page at once, from a provider that takes 25 calls a second, with holds far shorter than that wait. */
final class PaymentPages {
    private static final int HOLD_SECONDS = 30;

    private PaymentPages() {}

    static void measure(Settings settings, Report report) {
        int winners = settings.scaled(1000);
        try (var stripe = new StripeStandIn();
                var shop = stripe.start(RunningShop.builder().fullJit().javaOptions("-Dstockade.warm-up-buyers=0"))) {
            Operator operator = shop.client().operator();
            String sku = operator.newProduct(operator.newSale(Map.of("holdSeconds", HOLD_SECONDS)), winners);
            var buyers = Crowd.of(winners, n -> shop.client().newBuyer());
            var orders = Crowd.of(
                    winners,
                    n -> buyers.get(n).buy(sku, 1).expect(201).get("id").asString());

            long start = System.nanoTime();
            var waiting = IntStream.range(0, winners).boxed().toList();
            // Each asks again when told to, as the storefront does, and pays as soon as there is a page.
            while (!waiting.isEmpty()) {
                var asking = waiting;
                waiting = Crowd.of(
                                asking.size(),
                                i -> pays(buyers.get(asking.get(i)), orders.get(asking.get(i)), stripe)
                                        ? null
                                        : asking.get(i))
                        .stream()
                        .filter(Objects::nonNull)
                        .toList();
                Threads.sleep(Duration.ofSeconds(1));
            }
            double toLastPage = (System.nanoTime() - start) / 1e9;
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> operator.stock(sku).held() == 0);
            assertThat(operator.stock(sku).sold())
                    .as("winners who kept their holds")
                    .isEqualTo(winners);
            report.figure(
                    "%,d winners with holds of %d s pay at a provider that takes 25 calls a second"
                            .formatted(winners, HOLD_SECONDS),
                    "all had a page after %.0f s and were paid after %.0f s; none lost a hold; %d calls were over the limit"
                            .formatted(toLastPage, (System.nanoTime() - start) / 1e9, stripe.count("429")));
        }
    }

    private static boolean pays(Buyer buyer, String order, StripeStandIn stripe) {
        Answer answer = buyer.once(Duration.ofSeconds(15)).http().post("/api/orders/" + order + "/payment-session");
        if (answer.asksToWait()) {
            return false;
        }
        assertThat(stripe.pay(answer.expect(201).get("url").asString()))
                .as("the page is open")
                .isTrue();
        return true;
    }
}
