package dev.stockade.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Debugger;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.check.NoChargeWithoutUnits;
import dev.stockade.system.faults.nemesis.Fault;
import dev.stockade.system.faults.nemesis.Schedule;
import dev.stockade.system.faults.nemesis.Target;
import dev.stockade.system.faults.workload.PayingByCard;
import dev.stockade.system.stripe.StripeStandIn;
import java.time.Duration;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The fifth promise, through a provider that fails in every way at once, and a stop between each two steps. */
class PaymentDrill {
    private static final StripeStandIn.Faults UNRELIABLE =
            new StripeStandIn.Faults(0.1, 0.1, 0.3, 0.3, Duration.ofSeconds(4));

    private final Settings settings = Settings.read();

    @Test
    void nobodyIsChargedForAUnitThatTheyDoNotGet() {
        try (var stripe = new StripeStandIn();
                var shop = stripe.start(RunningShop.builder().instances(2).javaOptions(Debugger.AGENT))) {
            var target = new Target(shop, RedisTopology.SINGLE, null, null);
            var random = new Random(settings.seed());
            stripe.suffer(UNRELIABLE);
            var buyers = new PayingByCard(shop.client(), stripe);
            try (buyers) {
                for (Fault fault : Schedule.ofProvider(settings.isLong(), settings.seed())) {
                    if (settings.only().matcher(fault.name()).find()) {
                        fault.injection().accept(target, random);
                        target.awaitWhole();
                        System.out.println(fault.name());
                    }
                }
            }
            stripe.suffer(StripeStandIn.Faults.NO_EVENTS);
            await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> assertThat(buyers.violations()).isEmpty());

            assertThat(shop.client()
                            .operator()
                            .http()
                            .get("/api/admin/audit")
                            .expect(200)
                            .get("findings"))
                    .isEmpty();
            var outcomes = buyers.accounts().stream()
                    .collect(Collectors.groupingBy(
                            NoChargeWithoutUnits.Account::status, TreeMap::new, Collectors.counting()));
            var troubles = Stream.of("429", "500", "lost", "repeated", "late")
                    .collect(Collectors.toMap(kind -> kind, stripe::count));
            System.out.println("Orders: " + outcomes + ". At the stand-in: " + troubles + ".");
            assertThat(outcomes).containsOnlyKeys("PAID", "REFUNDED", "CANCELLED", "EXPIRED");
            assertThat(troubles).doesNotContainValue(0);
        }
    }
}
