package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;

import dev.stockade.system.SlowLink;
import dev.stockade.system.faults.history.Injection.Reach;
import java.time.Duration;
import java.util.List;

/** Partitions, in which nothing is refused or reset: each side only hears nothing from the other. */
final class NetworkFaults {

    private static final Duration PARTITION = Duration.ofSeconds(6);

    static final Fault POSTGRES_CUT_OFF = new Fault(
            "PostgreSQL cut off for 6 s",
            Reach.EVERYTHING,
            (target, random) -> target.network().toPostgres().whileCut(() -> sleep(PARTITION)));

    static final List<Fault> ALL = List.of(POSTGRES_CUT_OFF, cutOff("order"), cutOff("inventory"));

    private NetworkFaults() {}

    /** It still reaches the stores, and so goes on with its background work. */
    static Fault cutOff(String service) {
        return new Fault(service + "-service cut off from its callers for 6 s", Reach.ONE_OF_TWO, (target, random) -> {
            List<SlowLink> links = target.network().toServices().get(service);
            links.get(random.nextInt(links.size())).whileCut(() -> sleep(PARTITION));
        });
    }
}
