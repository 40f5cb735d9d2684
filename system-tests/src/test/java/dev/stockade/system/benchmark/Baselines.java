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

    static Load bareHop(Rig rig) {
        rig.baselines.start(rig);
        var request = Load.Request.post("/api/cart/bare-hop", Checkouts.body(List.of(ShopClient.unique("sku"))));
        return new Load(rig.shop.url(), Load.Sender.BUYERS, List.of(request), 201, run -> {});
    }

    static Load textbook(Rig rig) {
        return load(rig, rig.shop.url(), Load.Sender.BUYERS, "/api/cart/textbook", Store.values());
    }

    static Load direct(Rig rig, String path, Store store) {
        return load(rig, url(rig.baselines.stockPort), Load.Sender.SERVICE, path, store);
    }

    private static Load load(Rig rig, String url, Load.Sender sender, String path, Store... stores) {
        rig.baselines.start(rig);
        String sku = ShopClient.unique("sku");
        String counter = "baseline:stock:" + sku;
        rig.redis().call("SET", counter, Long.toString(Books.PLENTY));
        rig.books.execute("insert into baselines.stock values ('%s', %d)".formatted(sku, Books.PLENTY));
        Consumer<Run> check = run -> {
            for (Store store : stores) {
                long sold = switch (store) {
                    case COUNTER -> Books.PLENTY - Long.parseLong(rig.redis().call("GET", counter));
                    case LEDGER -> rig.books.number("select count(*) from baselines.reservation where sku = ?", sku);
                    case ORDERS -> rig.books.number("select count(*) from baselines.orders where sku = ?", sku);
                };
                run.assertStored(path + "'s " + store, sold);
            }
        };
        return new Load(url, sender, List.of(Load.Request.post(path, Checkouts.body(List.of(sku)))), 201, check);
    }

    /** On first use, so that they do not disturb the shop's own first seconds. */
    private void start(Rig rig) {
        if (!processes.isEmpty()) {
            return;
        }
        assertThat(JAR).exists();
        var children = Map.of(
                frontPort, child(rig, "order-service", frontPort),
                stockPort, child(rig, "inventory-service", stockPort));
        processes.addAll(children.values());
        processes.forEach(Child::start);
        children.forEach((port, child) -> child.await(
                "get ready",
                () -> new Caller(url(port), Map.of()).get("/readyz").status() == 200));
    }

    private Child child(Rig rig, String name, int port) {
        var settings = new HashMap<>(rig.shop.database().springProperties());
        settings.putAll(Map.of(
                "server.address", Ports.LOOPBACK,
                "server.port", Integer.toString(port),
                "management.server.address", Ports.LOOPBACK,
                "management.server.port", Integer.toString(Ports.free()),
                "stockade.internal-token", rig.credentials.internalToken(),
                "stockade.services.inventory", url(stockPort),
                "spring.data.redis.host", Ports.LOOPBACK,
                "spring.data.redis.port", Integer.toString(rig.redis().port()),
                "spring.data.redis.password", rig.redis().password()));
        var command =
                new ProcessBuilder(Commands.jdkTool("java"), "-Xmx256m", "-XX:+UseSerialGC", "-jar", JAR.toString());
        settings.forEach((setting, value) ->
                command.environment().put(setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
        Path log = rig.shop.dataFolder().resolve("logs/baseline-" + name + ".log");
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
