package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** The hot sale, the lists and expiry, in a shop with a long history. */
final class LargeShop {

    private static final List<String> LISTS = List.of(
            "/api/admin/orders",
            "/api/admin/orders?sku=past-7",
            "/api/admin/orders?status=EXPIRED",
            "/api/admin/orders?status=REFUNDED",
            "/api/admin/orders?buyerId=past-buyer-7",
            "/api/admin/orders?sku=past-7&status=PAID",
            "/api/admin/order-events",
            "/api/admin/products",
            "/api/admin/products?sale=past",
            "/api/admin/products/past-7/movements");

    private static final List<String> INDEXES = List.of(
            "orders_by_time",
            "orders_by_status",
            "orders_by_buyer",
            "order_sku_pkey",
            "events_by_batch",
            "product_pkey",
            "movement_pkey",
            "open_holds");

    private LargeShop() {}

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        int products = settings.scaled(100_000);
        int orders = settings.scaled(1_000_000);
        // The trials before this one leave the JVMs in another state than the rounds found them in.
        double whenEmpty = hotRate(bench, settings, "an empty shop", bench.sql::empty);
        seed(bench, products, orders);
        assertThat(bench.operator().auditFindings("past-7")).isEmpty();

        double rate = hotRate(bench, settings, "a large shop", () -> {});
        String shop = "%,d products and %,d orders".formatted(products, orders);
        report.figure("Hot orders with " + shop + " stored", "%,.0f/s".formatted(rate));
        report.target("Hot orders with " + shop + " ÷ hot orders", rate / whenEmpty, 0.8, 0.95);

        var scansBefore = indexScans(bench);
        Caller operator = bench.operator().http();
        var slowest = LISTS.stream()
                .map(path -> Map.entry(path, millisToList(operator, path)))
                .max(Comparator.comparing(Map.Entry::getValue))
                .orElseThrow();
        report.figure(
                "The slowest of %d lists in that shop".formatted(LISTS.size()),
                "%.0f ms (`%s`)".formatted(slowest.getValue(), slowest.getKey()));
        report.figure(
                "From a hold's end to `EXPIRED` in that shop", expiryLag(bench).toMillis() + " ms");
        // An idle session reports its counts some seconds late.
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> indexScans(bench)
                        .forEach((index, scans) ->
                                assertThat(scans).as("scans of " + index).isGreaterThan(scansBefore.get(index))));
        report.figure(
                "Indexes that PostgreSQL counted as used by those lists and expiry",
                "all %d that were made for them".formatted(INDEXES.size()));
    }

    private static double hotRate(BenchmarkShop bench, Settings settings, String shop, Runnable beforeEach)
            throws IOException {
        Scenario.HOT.run(bench, settings.seconds());
        var runs = new ArrayList<Run>();
        for (int round = 1; round <= settings.rounds(); round++) {
            beforeEach.run();
            runs.add(Scenario.HOT.run(bench, settings.seconds()));
            Benchmark.progress("round " + round, "Hot orders in " + shop, runs.get(round - 1));
        }
        return Rounds.median(runs.stream().mapToDouble(Run::rate));
    }

    private static Map<String, Long> indexScans(BenchmarkShop bench) {
        return INDEXES.stream()
                .collect(Collectors.toMap(
                        index -> index,
                        index -> bench.sql.number(
                                "select idx_scan from pg_stat_user_indexes where indexrelname = ?", index)));
    }

    private static void seed(BenchmarkShop bench, int products, int orders) throws IOException {
        bench.sql.empty();
        bench.operator()
                .http()
                .put("/api/admin/sales/past", Map.of("name", "Past"))
                .expect(201);
        bench.sql.addProducts("past", products, 1_000);
        String[] parts = Files.readString(Path.of("src/test/resources/benchmark/history.sql"))
                .replace(":products", Integer.toString(products))
                .replace(":orders", Integer.toString(orders))
                .replace(":start", Instant.now().minus(Duration.ofDays(2)).toString())
                .split("-- half", 3);
        Stream.of(parts[1], parts[2]).parallel().forEach(half -> bench.sql.execute(parts[0] + half));
        // What autovacuum and the checkpointer would have finished long ago.
        bench.sql.execute("vacuum analyze");
        bench.sql.execute("checkpoint");
    }

    private static double millisToList(Caller operator, String path) {
        return Rounds.median(IntStream.range(0, 11).mapToDouble(n -> {
            long start = System.nanoTime();
            operator.get(path).expect(200);
            return (System.nanoTime() - start) / 1e6;
        }));
    }

    private static Duration expiryLag(BenchmarkShop bench) {
        String sku = bench.operator().newProduct(bench.operator().newSale(Map.of("holdSeconds", 1)), 1);
        Buyer buyer = bench.shop.client().newBuyer();
        var order = buyer.buy(sku, 1).expect(201);
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> buyer.lookUp(order.get("id").asString()).text().contains("EXPIRED"));
        return Duration.between(Instant.parse(order.get("expiresAt").asString()), Instant.now());
    }
}
