package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.system.Debugger;
import dev.stockade.system.faults.history.Injection.Reach;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/** Faults of the four services, at any moment or at a chosen step. */
final class ServiceFaults {

    static final List<String> SERVICES = List.of("gateway", "cart-service", "order-service", "inventory-service");

    /** Outlasts a lock's lease and every timeout between the services. */
    private static final Duration FREEZE = Duration.ofSeconds(6);

    /** Outlasts Feign's timeout, so the caller has hung up when the answer is written. */
    private static final Duration TOO_LATE = Duration.ofMillis(3_500);

    private static final Duration PAST_A_STEPS_LEASE = Duration.ofSeconds(11);

    static final List<Fault> LOST_ANSWERS =
            List.of(lostAnswer("hold", Step.HOLD_COMMITTED), lostAnswer("payment", Step.PAYMENT_COMMITTED));

    static final Fault RECEIVER_DOWN = new Fault(
            "Webhook receiver down for 6 s",
            Reach.OUTSIDE,
            (target, random) -> target.webhooks().whileDown(() -> sleep(FREEZE)));

    private ServiceFaults() {}

    static Fault kill(String service) {
        return end(service + " killed", service, "KILL");
    }

    static Fault terminate(String service) {
        return end(service + " sent SIGTERM", service, "TERM");
    }

    static Fault freeze(String service) {
        return new Fault(
                service + " frozen for 6 s",
                reachOf(service),
                (target, random) -> freeze(target, target.any(service, random)));
    }

    static Fault killAt(Step step) {
        return at(step, step.service() + " killed: " + step.name(), (target, process) -> target.end(process, "KILL"));
    }

    static Fault freezeAt(Step step) {
        return at(step, step.service() + " frozen for 6 s: " + step.name(), ServiceFaults::freeze);
    }

    /** The thread is held until its work has been taken over, and then goes on with what it knew. */
    static Fault overtakeAt(Step step) {
        return at(step, step.service() + " overtaken: " + step.name(), (target, process) -> sleep(PAST_A_STEPS_LEASE));
    }

    private static Fault lostAnswer(String subject, Step step) {
        return at(step, "Feign answer lost after the commit of a " + subject, (target, process) -> sleep(TOO_LATE));
    }

    private static Fault at(Step step, String name, BiConsumer<Target, Member> harm) {
        return new Fault(name, reachOf(step.service()), (target, random) -> {
            Member process = target.any(step.service(), random);
            try (var debugger = new Debugger(process)) {
                debugger.holdBetween(step.after(), step.before(), () -> {});
                harm.accept(target, process);
            }
        });
    }

    private static Fault end(String name, String service, String signal) {
        return new Fault(name, reachOf(service), (target, random) -> target.end(target.any(service, random), signal));
    }

    private static void freeze(Target target, Member process) {
        target.whileFrozen(List.of(process), () -> sleep(FREEZE));
    }

    static Reach reachOf(String service) {
        return switch (service) {
            case "gateway" -> Reach.EVERYTHING;
            case "cart-service" -> Reach.CARTS;
            default -> Reach.ONE_OF_TWO;
        };
    }
}
