package dev.stockade.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Commands;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.nemesis.Target;
import dev.stockade.system.faults.workload.Flood;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Five times the orders that the shop can serve. It is a measurement, and needs the machine to itself. */
class OverloadDrill {

    /** Large orders are dear to serve and cheap to send, so the sender can outrun a shop that shares its cores. */
    private static final int LINES = 100;

    private static final int OVERLOAD = 5;
    private static final Duration PHASE = Duration.ofSeconds(15);
    private static final Duration QUICKLY = Duration.ofSeconds(1);
    private static final long MAX_GROWTH_MIB = 16;

    @Test
    void theShopRefusesQuicklyKeepsItsMemoryAndRecovers() throws InterruptedException {
        try (var shop = RunningShop.builder().start()) {
            Operator operator = shop.client().operator();
            String sale = operator.newSale(Map.of());
            List<String> skus = Stream.generate(() -> operator.newProduct(sale, 100_000_000))
                    .limit(LINES)
                    .toList();
            List<Member> services = Stream.of("gateway", "order-service", "inventory-service")
                    .map(name -> shop.processes(name).get(0))
                    .toList();
            var flood = new Flood(shop.client(), skus);
            flood.asFastAsServed(PHASE);
            double capacity = flood.asFastAsServed(PHASE).perSecond("201");

            var early = flood.atPace(OVERLOAD * capacity, PHASE);
            List<Long> heapEarly = liveHeapMib(services);
            var late = flood.atPace(OVERLOAD * capacity, PHASE.multipliedBy(3));
            List<Long> heapLate = liveHeapMib(services);
            var after = flood.atPace(capacity / 2, PHASE);

            System.out.printf(
                    "%nServed at most: %.0f orders a second, of %d lines each%nOverload, at first: %s%n"
                            + "Overload, later: %s%nAfterwards: %s%n"
                            + "Live heap of gateway, order-service and inventory-service: %s MiB, then %s MiB%n%n",
                    capacity, LINES, early, late, after, heapEarly, heapLate);
            assertThat(late.sentPerSecond()).as("the load really offered").isGreaterThan(0.95 * OVERLOAD * capacity);
            assertThat(late.outcomes().keySet()).isSubsetOf("201", "BUSY", "UNAVAILABLE");
            assertThat(late.perSecond("BUSY"))
                    .as("refusals at the door, against those after a wait")
                    .isGreaterThan(20 * late.perSecond("UNAVAILABLE"));
            assertThat(late.percentile("BUSY", 99)).isLessThan(QUICKLY);
            assertThat(late.perSecond("201")).as("orders served in overload").isGreaterThan(capacity / 4);
            for (int i = 0; i < services.size(); i++) {
                assertThat(heapLate.get(i)).as(services.get(i).name()).isLessThan(heapEarly.get(i) + MAX_GROWTH_MIB);
            }
            assertThat(shop.state().processes()).as("no process was restarted").containsAll(services);
            assertThat(after.outcomes().keySet()).containsExactly("201");
            String sku = skus.get(0);
            Target.await(
                    "every held unit to have its order",
                    () -> operator.stock(sku).held() == operator.ordersOf(sku).size());
        }
    }

    /** A class histogram starts with a full collection, and ends with the bytes that survived it. */
    private static List<Long> liveHeapMib(List<Member> services) {
        return services.stream()
                .map(service ->
                        Commands.run(Commands.jdkTool("jcmd"), Long.toString(service.pid()), "GC.class_histogram"))
                .map(histogram -> Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) >> 20)
                .toList();
    }
}
