package dev.stockade.system.faults.nemesis;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Buyer;
import dev.stockade.system.Debugger;
import dev.stockade.system.RunningShop;
import dev.stockade.system.faults.workload.Recorder;
import dev.stockade.system.faults.workload.WebhookReceiver;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A shop with two of order-service and of inventory-service, and the means to break its processes. */
public record Target(RunningShop shop, RedisTopology topology, WebhookReceiver webhooks, Network network) {

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String LOCKS_HELD = "distributed_lock_held_seconds_count";
    private static Target current;

    /** Starting a shop is costly, so the drills share one until another topology is asked for. */
    public static synchronized Target on(RedisTopology topology) {
        if (current == null || current.topology != topology) {
            closeCurrent();
            var webhooks = new WebhookReceiver();
            String secret = Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));
            var network = Network.open();
            var shop = network.connect(RunningShop.builder())
                    .instances(2)
                    .redis(topology)
                    .javaOptions(Debugger.AGENT)
                    .environment("STOCKADE_WEBHOOKS_URLS", webhooks.url())
                    .environment("STOCKADE_WEBHOOKS_SECRET", "whsec_" + secret);
            current = new Target(shop.start(), topology, webhooks, network);
        }
        current.awaitWhole();
        return current;
    }

    public static synchronized void closeCurrent() {
        if (current != null) {
            current.shop.close();
            current.webhooks.close();
            current.network.close();
            current = null;
        }
    }

    public static void await(String goal, Callable<Boolean> condition) {
        Awaitility.await(goal)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(PATIENCE)
                .ignoreExceptions()
                .until(condition);
    }

    public Member any(String name, RandomGenerator random) {
        List<Member> processes = shop.processes(name);
        return processes.get(random.nextInt(processes.size()));
    }

    public RedisNodes redis() {
        return new RedisNodes(shop, topology);
    }

    /** Ends a process, and waits until the launcher has started its successor. */
    public void end(Member process, String signal) {
        shop.signal(process, signal);
        awaitSuccessor(process);
    }

    public void whileFrozen(List<Member> processes, Runnable meanwhile) {
        processes.forEach(process -> shop.signal(process, "STOP"));
        try {
            meanwhile.run();
        } finally {
            processes.forEach(process -> shop.signal(process, "CONT"));
        }
    }

    /** The launcher would restart the processes within a second, so it is frozen for as long as they are to be gone. */
    public void whileDown(List<Member> processes, String signal, Runnable meanwhile) {
        long launcher = ProcessHandle.of(processes.get(0).pid())
                .flatMap(ProcessHandle::parent)
                .orElseThrow()
                .pid();
        Commands.signal("STOP", launcher);
        try {
            processes.forEach(process -> shop.signal(process, signal));
            meanwhile.run();
        } finally {
            Commands.signal("CONT", launcher);
        }
        processes.forEach(this::awaitSuccessor);
    }

    /** Every process runs and answers, and Redis could fail over. */
    public void awaitWhole() {
        shop.awaitReady();
        await("PostgreSQL to answer", () -> {
            shop.database().execute("select 1");
            return true;
        });
        await("Redis to be whole", redis()::areWhole);
    }

    /** Calls take turns among instances, so a run of successes shows that every instance in use can sell. */
    void awaitOrders() {
        String sku = shop.client().operator().newProduct(1_000_000);
        awaitARun("orders to be taken", buyer -> buyer.buy(sku, 1).status() == 201);
    }

    /** Of many buyers, whose carts are spread over a Cluster's masters. */
    void awaitCarts() {
        String sku = shop.client().operator().newProduct(1);
        awaitARun("carts to work", buyer -> buyer.addToCart(sku, 1).status() == 200);
    }

    /** The ledger alone would keep orders coming, so only this shows that every instance is back on Redis. */
    public void awaitLocks() {
        for (Member inventory : shop.processes("inventory-service")) {
            double before = shop.metric(inventory, LOCKS_HELD);
            await("inventory-service to take locks again", () -> shop.metric(inventory, LOCKS_HELD) > before);
        }
    }

    private void awaitARun(String goal, Predicate<Buyer> step) {
        await(
                goal,
                () -> Stream.generate(() -> shop.client().newBuyer().once(Recorder.TIMEOUT))
                        .limit(12)
                        .allMatch(step));
    }

    private void awaitSuccessor(Member ended) {
        await(
                ended.name() + " to be restarted",
                () -> shop.processes(ended.name()).stream().noneMatch(process -> process.pid() == ended.pid()));
    }
}
