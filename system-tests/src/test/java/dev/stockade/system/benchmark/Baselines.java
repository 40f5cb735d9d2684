package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.Caller;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The two processes of system-tests/baselines, and the loads that they take. */
final class Baselines implements AutoCloseable {

    private static final Path JAR = RunningShop.ROOT.resolve("system-tests/baselines/target/baselines.jar");

    /** Where a baseline records what it has sold. */
    enum Store {
        COUNTER,
        LEDGER,
        ORDERS
    }

    private final int frontPort = Ports.free();
    private final int stockPort = Ports.free();
    private final List<Child> processes = new ArrayList<>();

    String frontUrl() {
        return url(frontPort);
    }

    /** Under the names of their counterparts, so that CPU times line up. */
    Map<Long, String> programs() {
        return processes.stream().collect(Collectors.toMap(Child::pid, Child::name));
    }

    static Load bareHop(BenchmarkShop bench) {
        bench.baselines.start(bench);
        var request = Load.Request.post("/api/cart/bare-hop", Checkouts.body(List.of(ShopClient.unique("sku"))));
        return new Load(bench.shop.url(), Load.Sender.BUYERS, List.of(request), 201, run -> {});
    }

    static Load textbook(BenchmarkShop bench) {
        return load(bench, bench.shop.url(), Load.Sender.BUYERS, "/api/cart/textbook", Store.values());
    }

    static Load direct(BenchmarkShop bench, String path, Store store) {
        return load(bench, url(bench.baselines.stockPort), Load.Sender.SERVICE, path, store);
    }

    private static Load load(BenchmarkShop bench, String url, Load.Sender sender, String path, Store... stores) {
        bench.baselines.start(bench);
        String sku = ShopClient.unique("sku");
        String counter = "baseline:stock:" + sku;
        bench.redis().call("SET", counter, Long.toString(DirectSql.PLENTY));
        bench.sql.execute("insert into baselines.stock values ('%s', %d)".formatted(sku, DirectSql.PLENTY));
        Consumer<Run> check = run -> {
            for (Store store : stores) {
                long sold = switch (store) {
                    case COUNTER ->
                        DirectSql.PLENTY - Long.parseLong(bench.redis().call("GET", counter));
                    case LEDGER -> bench.sql.number("select count(*) from baselines.reservation where sku = ?", sku);
                    case ORDERS -> bench.sql.number("select count(*) from baselines.orders where sku = ?", sku);
                };
                run.assertStored(path + "'s " + store, sold);
            }
        };
        return new Load(url, sender, List.of(Load.Request.post(path, Checkouts.body(List.of(sku)))), 201, check);
    }

    /** On first use, so that they do not disturb the shop's own first seconds. */
    private void start(BenchmarkShop bench) {
        if (!processes.isEmpty()) {
            return;
        }
        assertThat(JAR).exists();
        var children = Map.of(
                frontPort, child(bench, "order-service", frontPort),
                stockPort, child(bench, "inventory-service", stockPort));
        processes.addAll(children.values());
        processes.forEach(Child::start);
        children.forEach((port, child) -> child.await(
                "get ready",
                () -> new Caller(url(port), Map.of()).get("/readyz").status() == 200));
    }

    private Child child(BenchmarkShop bench, String name, int port) {
        var settings = new HashMap<>(bench.shop.database().springProperties());
        settings.putAll(Map.of(
                "server.address", Ports.LOOPBACK,
                "server.port", Integer.toString(port),
                "management.server.address", Ports.LOOPBACK,
                "management.server.port", Integer.toString(Ports.free()),
                "stockade.internal-token", bench.credentials.internalToken(),
                "stockade.services.inventory", url(stockPort),
                "spring.data.redis.host", Ports.LOOPBACK,
                "spring.data.redis.port", Integer.toString(bench.redis().port()),
                "spring.data.redis.password", bench.redis().password()));
        var command =
                new ProcessBuilder(Commands.jdkTool("java"), "-Xmx256m", "-XX:+UseSerialGC", "-jar", JAR.toString());
        settings.forEach((setting, value) ->
                command.environment().put(setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
        Path log = bench.shop.dataFolder().resolve("logs/baseline-" + name + ".log");
        return new Child(name, command, log, Child.Signals.USUAL);
    }

    private static String url(int port) {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public void close() {
        Child.stop(processes);
    }
}
