package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.nemesis.ServiceFaults.SERVICES;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Debugger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which faults a round has, in an order that the seed decides. Those that restart a JVM are the dear ones. */
public final class Schedule {

    private static final List<Step> STEPS = Stream.of(
                    Step.OF_RESERVING, Step.OF_CHECKOUT, Step.OF_PAYMENT, Step.OF_A_BATCH)
            .flatMap(List::stream)
            .toList();

    private Schedule() {}

    /** Every fault of the stores, a stop between each two steps of a payment, kills with a batch in flight, and a seeded choice of the others. */
    public static List<Fault> shortRound(RedisTopology topology, long seed) {
        var random = new Random(seed);
        var faults = ofStoresAndCalls(topology);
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

    /** One topology's part of the long run. Over the three, each step has one kill and two freezes. */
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
        IntStream.range(0, STEPS.size())
                .mapToObj(i ->
                        i % rounds == turn ? ServiceFaults.killAt(STEPS.get(i)) : ServiceFaults.freezeAt(STEPS.get(i)))
                .forEach(faults::add);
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
        faults.add(StoreFaults.POSTGRES_CRASH);
        faults.addAll(ServiceFaults.LOST_ANSWERS);
        faults.add(ServiceFaults.RECEIVER_DOWN);
        return faults;
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
