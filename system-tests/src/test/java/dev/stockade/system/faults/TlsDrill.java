package dev.stockade.system.faults;

import static dev.stockade.system.faults.nemesis.Target.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Postgres;
import dev.stockade.launcher.store.Redis;
import dev.stockade.launcher.store.RedisNode;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.Operator.Stock;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The two services that use Redis, against one that takes only TLS and a password, before and after a failover. */
class TlsDrill {

    /** Enough that their keys fall on every master of a cluster. */
    private static final int PRODUCTS = 24;

    private static final int STOCK = 1_000;
    private static final Path LOGS = Path.of("target", "faults").toAbsolutePath();

    private final String secret = UUID.randomUUID().toString();
    private final List<Child> services = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"SENTINEL", "CLUSTER"})
    void stockAndCartsAreKeptInRedis(RedisTopology topology) throws IOException {
        Files.createDirectories(LOGS);
        try (var redis = new Redis(folder.resolve("redis"), folder, topology, secret, true);
                var postgres = new Postgres(folder.resolve("postgres"), folder.resolve("postgres.log"), secret)) {
            redis.start();
            postgres.start();
            var settings = new HashMap<>(redis.springProperties());
            settings.putAll(postgres.asSuperuser("postgres").springProperties());
            try {
                Caller inventory = start("inventory-service", topology, settings);
                settings.put("stockade.services.inventory", inventory.url());
                Caller carts = start("cart-service", topology, settings);
                services.get(0)
                        .await("get ready", () -> inventory.get("/readyz").status() == 200);
                services.get(1).await("get ready", () -> carts.get("/readyz").status() == 200);

                useRedisThrough(inventory, carts, redis);
                int masters = redis.masters().size();
                redis.masters().get(0).kill();
                await("a replica to be promoted", () -> redis.masters().size() == masters);
                useRedisThrough(inventory, carts, redis);
            } finally {
                services.forEach(Child::kill);
            }
        }
    }

    /** An order would be served without Redis too, so the proof is in the keys that the masters hold. */
    private void useRedisThrough(Caller inventory, Caller carts, Redis redis) {
        var operator = new Operator(inventory);
        String sale = operator.newSale(Map.of());
        List<String> skus = Stream.generate(() -> operator.newProduct(sale, STOCK))
                .limit(PRODUCTS)
                .toList();
        await("every counter to be in Redis", () -> {
            reserve(inventory, skus, 1);
            return skus.stream().allMatch(sku -> hasCounter(redis.masters(), sku));
        });

        Stock before = operator.stock(skus.get(0));
        String scarce = operator.newProduct(sale, 1);
        assertThat(reserve(inventory, List.of(skus.get(0), scarce), 2)).contains("SOLD_OUT");
        assertThat(operator.stock(skus.get(0))).isEqualTo(before);

        for (String sku : skus) {
            Caller buyer = carts.withHeader("Stockade-Buyer", "buyer-of-" + sku);
            buyer.put("/api/cart/lines/" + sku, Map.of("quantity", 2)).expect(200);
            assertThat(buyer.get("/api/cart").expect(200).get("total").asLong()).isEqualTo(2 * Operator.PRICE);
        }
    }

    private static boolean hasCounter(List<RedisNode> masters, String sku) {
        return masters.stream()
                .anyMatch(master -> master.call("KEYS", "stockade:*" + sku).endsWith(sku));
    }

    private static String reserve(Caller inventory, List<String> skus, int quantity) {
        String id = UUID.randomUUID().toString();
        var items = skus.stream()
                .map(sku -> Map.of("sku", sku, "quantity", quantity))
                .toList();
        long deadline = System.currentTimeMillis() + 60_000;
        var request = Map.of("id", id, "buyerId", id, "fingerprint", id, "items", items, "deadline", deadline);
        return inventory.post("/internal/holds", List.of(request)).expect(200).toString();
    }

    private Caller start(String service, RedisTopology topology, Map<String, String> stores) {
        int port = Ports.free();
        var settings = new HashMap<>(stores);
        settings.putAll(Map.of(
                "server.address",
                Ports.LOOPBACK,
                "server.port",
                Integer.toString(port),
                "management.server.address",
                Ports.LOOPBACK,
                "management.server.port",
                Integer.toString(Ports.free()),
                "stockade.internal-token",
                secret));
        Path jar = RunningShop.ROOT.resolve(Path.of(service, "target", service + ".jar"));
        var command = new ProcessBuilder(
                Commands.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString());
        settings.forEach((name, value) ->
                command.environment().put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
        var child = new Child(
                service, command, LOGS.resolve("tls-%s-%s.log".formatted(topology, service)), Child.Signals.USUAL);
        services.add(child);
        child.start();
        return new Caller(
                        "http://%s:%d".formatted(Ports.LOOPBACK, port),
                        Map.of("Stockade-Internal-Token", secret, "Stockade-Actor", "operator"))
                .withPatience(Duration.ofSeconds(60));
    }
}
