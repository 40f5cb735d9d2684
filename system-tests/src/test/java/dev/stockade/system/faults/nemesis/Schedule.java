package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.nemesis.ServiceFaults.SERVICES;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Debugger;
import dev.stockade.system.faults.history.Injection.Reach;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Which faults a round has, in an order that the seed decides. Those that restart a JVM are the dear ones. */
public final class Schedule {

    private static final List<Step> STEPS = Stream.of(
                    Step.OF_RESERVING, Step.OF_CHECKOUT, Step.OF_PAYMENT, Step.OF_A_BATCH)
            .flatMap(List::stream)
            .toList();

    private static final List<Fault> TWO_AT_ONCE = List.of(
            StoreFaults.REDIS_HUNG.with(ServiceFaults.kill("inventory-service"), Reach.REDIS_AND_ONE_OF_TWO),
            StoreFaults.POSTGRES_CRASH.with(ServiceFaults.freeze("order-service"), Reach.EVERYTHING),
            StoreFaults.REDIS_WIPED.with(NetworkFaults.cutOff("inventory"), Reach.REDIS_AND_ONE_OF_TWO),
            ServiceFaults.kill("order-service").with(ServiceFaults.freeze("inventory-service"), Reach.ONE_OF_TWO));

    private Schedule() {}

    /** Every fault of Redis, a crash of PostgreSQL, a stop between each two steps of a payment, kills with a batch in flight, and a seeded choice of the others. */
    public static List<Fault> shortRound(RedisTopology topology, long seed) {
        var random = new Random(seed);
        var faults = ofStoresAndCalls(topology);
        Stream.of(PostgresFailover.ALL, NetworkFaults.ALL, TWO_AT_ONCE)
                .forEach(kind -> faults.add(any(kind, new Random(seed))));
        faults.add(ServiceFaults.kill(any(SERVICES, random)));
        faults.add(ServiceFaults.freeze(any(SERVICES, random)));
        for (List<Step> steps : List.of(Step.OF_RESERVING, Step.OF_CHECKOUT)) {
            faults.add(ServiceFaults.killAt(any(steps, random)));
            faults.add(ServiceFaults.freezeAt(any(steps, random)));
        }
        Step.OF_A_BATCH.forEach(step -> faults.add(ServiceFaults.killAt(step)));
        int killed = random.nextInt(Step.OF_PAYMENT.size());
        Step.OF_PAYMENT.forEach(step -> faults.add(
                step.equals(Step.OF_PAYMENT.get(killed)) ? ServiceFaults.killAt(step) : ServiceFaults.freezeAt(step)));
        Collections.shuffle(faults, random);
        return faults;
    }

    /** One topology's part of the long run. Each step has a kill and a freeze. */
    public static List<Fault> longRound(RedisTopology topology, long seed) {
        var faults = ofStoresAndCalls(topology);
        // These take only seconds, and what they hit is a matter of luck, so they strike twice.
        faults.addAll(List.of(StoreFaults.REDIS_WIPED, StoreFaults.POSTGRES_CRASH));
        faults.addAll(ServiceFaults.LOST_ANSWERS);
        SERVICES.forEach(service -> faults.add(ServiceFaults.freeze(service)));
        SERVICES.forEach(service -> faults.add(ServiceFaults.kill(service)));
        List<RedisTopology> topologies = List.of(RedisTopology.values());
        int rounds = topologies.size();
        int turn = Math.floorMod(seed + topologies.indexOf(topology), rounds);
        faults.add(ServiceFaults.terminate(SERVICES.get(turn + 1)));
        STEPS.forEach(step -> faults.addAll(List.of(ServiceFaults.killAt(step), ServiceFaults.freezeAt(step))));
        Stream.of(PostgresFailover.ALL, NetworkFaults.ALL, TWO_AT_ONCE).forEach(faults::addAll);
        int skew = turn % 2 == 0 ? 5 : -5;
        faults.add(ClockFaults.clockOff("gateway", skew));
        faults.add(ClockFaults.clockOff(turn == 2 ? "inventory-service" : "order-service", -skew));
        Collections.shuffle(faults, new Random(seed * rounds + turn));
        return faults;
    }

    /** A stop between each two steps with a payment provider. The long run has both kinds at each, and a short one either. */
    public static List<Fault> ofProvider(boolean isLong, long seed) {
        var faults = new ArrayList<Fault>();
        for (int i = 0; i < Step.OF_A_PROVIDER.size(); i++) {
            var kinds = List.of(
                    ServiceFaults.killAt(Step.OF_A_PROVIDER.get(i)),
                    ServiceFaults.overtakeAt(Step.OF_A_PROVIDER.get(i)));
            faults.addAll(isLong ? kinds : List.of(kinds.get(Math.floorMod(i + seed, 2))));
        }
        return faults;
    }

    /** Fails if a step names a method that is gone, also when this round would not have stopped there. */
    public static void verifySteps(Target target) {
        for (String service : STEPS.stream().map(Step::service).distinct().toList()) {
            try (var debugger = new Debugger(target.shop().processes(service).get(0))) {
                STEPS.stream()
                        .filter(step -> step.service().equals(service))
                        .flatMap(step -> Stream.of(step.after(), step.before()))
                        .forEach(debugger::entryOf);
            }
        }
    }

    private static List<Fault> ofStoresAndCalls(RedisTopology topology) {
        var faults = new ArrayList<>(StoreFaults.ofRedis(topology));
        faults.addAll(RedisMoves.of(topology));
        faults.add(StoreFaults.POSTGRES_CRASH);
        faults.addAll(ServiceFaults.LOST_ANSWERS);
        faults.add(ServiceFaults.RECEIVER_DOWN);
        return faults;
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
