package dev.stockade.system.faults;

import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Buyer;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.check.Check;
import dev.stockade.system.faults.check.Violation;
import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.nemesis.Fault;
import dev.stockade.system.faults.nemesis.Schedule;
import dev.stockade.system.faults.nemesis.Target;
import dev.stockade.system.faults.workload.Queueing;
import dev.stockade.system.faults.workload.Recorder;
import dev.stockade.system.faults.workload.Shopping;
import dev.stockade.system.faults.workload.TestCatalog;
import dev.stockade.system.faults.workload.Traffic;
import dev.stockade.system.faults.workload.Warehouse;
import dev.stockade.system.faults.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Traffic on one shop, faults one after another, and then the checker's verdict. */
final class Round {

    record Result(RedisTopology topology, History history, List<Violation> violations) {}

    private final Target target;
    private final RunningShop shop;
    private final Settings settings;
    private final String probe;
    private final List<Injection> injections = new ArrayList<>();
    private final List<Violation> violations = new ArrayList<>();

    Round(Target target, Settings settings) {
        this.target = target;
        this.shop = target.shop();
        this.settings = settings;
        this.probe = shop.client().operator().newProduct(1_000_000);
    }

    Result run(List<Fault> faults) throws InterruptedException {
        var recorder = new Recorder();
        var catalog = new TestCatalog(shop.client());
        List<Workload> workloads = List.of(
                new Shopping(shop.client(), catalog, recorder),
                new Queueing(shop.client(), catalog, recorder),
                new Warehouse(shop.client(), recorder, target.webhooks()));
        try (var traffic = new Traffic(workloads, settings.seed(), settings.visitsPerSecond())) {
            injectInTurn(faults, recorder);
        }
        FinalState state = catalog.finalState();
        workloads.forEach(workload -> workload.finish(new History(recorder.ops(), injections)));
        var history = new History(recorder.ops(), injections);
        violations.addAll(Check.violations(Check.ALL, history, state));
        return new Result(target.topology(), history, violations);
    }

    /** A fault that misses, or from which the shop does not recover, ends the round. Its history is still judged. */
    private void injectInTurn(List<Fault> faults, Recorder recorder) {
        var random = new Random(settings.seed());
        String stage = "the start";
        try {
            awaitRecovery();
            Schedule.verifySteps(target);
            for (Fault fault : faults) {
                stage = fault.name();
                long start = System.currentTimeMillis();
                fault.injection().accept(target, random);
                awaitRecovery();
                long end = System.currentTimeMillis();
                injections.add(new Injection(fault.name(), fault.reach(), start, end));
                System.out.printf(
                        "%s %d/%d: %s (%.1f s)%n",
                        target.topology(), injections.size(), faults.size(), stage, (end - start) / 1000.0);
            }
            // Or the end of the traffic would be taken for a gap in the last fault.
            long ended = System.currentTimeMillis();
            Target.await(
                    "an order after the last fault",
                    () -> new History(recorder.ops(), injections)
                            .acknowledgements().stream().anyMatch(order -> order.end() > ended));
        } catch (RuntimeException | AssertionError failure) {
            violations.add(new Violation(Violation.Kind.UNPROVEN, "the round ended at " + stage + ": " + failure));
        }
    }

    private void awaitRecovery() {
        target.awaitWhole();
        target.awaitLocks();
        Target.await("a cart to be ordered", () -> {
            Buyer buyer = shop.client().newBuyer().once(Recorder.TIMEOUT);
            String version = buyer.addToCart(probe, 1).json().get("version").asString();
            return buyer.checkOut(version, "probe").status() == 201;
        });
    }
}
