package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import tools.jackson.databind.json.JsonMapper;

/** The loads that Stockade takes. Each has a new sale, with a limit per buyer that is checked and never reached. */
final class Checkouts {

    private static final int SPREAD = 1_000;
    private static final String INVENTORY = "inventory-service";
    private static final String BYPASSES = "stockade_batches_without_redis_total.cause=\"outage\"";
    private static final String LOCKS = "distributed_lock_held_seconds_count";

    private Checkouts() {}

    static Load hot(BenchmarkShop bench) {
        return hot(bench, newSale(bench));
    }

    /** Products come in turn, so no batch names one twice. */
    static Load spread(BenchmarkShop bench) {
        String sale = newSale(bench);
        var skus = bench.sql.addProducts(sale, SPREAD, DirectSql.PLENTY);
        return orders(bench, sale, skus.stream().map(List::of).toList());
    }

    /** Each order has the hot product and two of a thousand others. */
    static Load threeLines(BenchmarkShop bench) {
        String sale = newSale(bench);
        String hot = bench.operator().newProduct(sale, DirectSql.PLENTY);
        var skus = bench.sql.addProducts(sale, SPREAD, DirectSql.PLENTY);
        return orders(
                bench,
                sale,
                IntStream.range(0, SPREAD / 2)
                        .mapToObj(n -> List.of(hot, skus.get(n), skus.get(n + SPREAD / 2)))
                        .toList());
    }

    /** Places orders for the hot product first. The load pays each once, as a shop's payment system reports it. */
    static Load payments(BenchmarkShop bench, double seconds) throws IOException {
        String sale = newSale(bench);
        bench.run(hot(bench, sale), seconds);
        return paymentsOf(bench, sale);
    }

    static Load paymentsOf(BenchmarkShop bench, String sale) {
        String orderIds = """
                select id from orders.order_sku join inventory.product on key = sku_key
                where sale_key = ? order by created_at
                """;
        var payments = bench.sql.column(orderIds, sale).stream()
                .map(Checkouts::payment)
                .toList();
        return new Load(
                bench.shop.url(),
                Load.Sender.OPERATOR,
                payments,
                payments.size(),
                200,
                run -> bench.sql.assertOrders(run, sale, 1, "PAID"));
    }

    static Load.Request payment(String orderId) {
        return Load.Request.post(
                "/api/admin/orders/" + orderId + "/payment",
                "{\"reference\":\"charge-" + orderId + "\",\"amount\":" + Operator.PRICE + "}");
    }

    /** For a sender that pays each order. */
    static Load paid(BenchmarkShop bench) {
        String sale = newSale(bench);
        Load hot = hot(bench, sale);
        return new Load(
                hot.url(), hot.sender(), hot.requests(), 200, run -> bench.sql.assertOrders(run, sale, 1, "PAID"));
    }

    static Load refusals(BenchmarkShop bench) {
        String sku = bench.operator().newProduct(newSale(bench), 1);
        Buyer winner = bench.shop.client().newBuyer();
        winner.buy(sku, 1).expect(201);
        winner.buy(sku, 1).expect(409, "SOLD_OUT");
        double locks = bench.shop.metric(INVENTORY, LOCKS);
        String lastWriter = "select xmin || ' ' || xmax from inventory.product where key = ?";
        var written = bench.sql.column(lastWriter, sku);
        return new Load(bench.shop.url(), Load.Sender.BUYERS, List.of(order(List.of(sku))), 409, run -> {
            assertThat(bench.shop.metric(INVENTORY, LOCKS)).as("locks taken").isEqualTo(locks);
            assertThat(bench.sql.column(lastWriter, sku))
                    .as("the last transactions to write and to lock the product")
                    .isEqualTo(written);
            assertThat(bench.operator().ordersOf(sku)).hasSize(1);
        });
    }

    static Load reads(BenchmarkShop bench) {
        var read = Load.Request.get("/api/products/" + bench.operator().newProduct(DirectSql.PLENTY));
        return new Load(bench.shop.url(), Load.Sender.VISITOR, List.of(read), 200, run -> {});
    }

    /** Redis refuses scripts until the load ends, so inventory-service goes straight to the ledger, as in an outage. */
    static Load withoutRedis(BenchmarkShop bench) {
        Load hot = hot(bench);
        double locks = bench.shop.metric(INVENTORY, LOCKS);
        bench.redis().call("ACL", "SETUSER", "default", "-@scripting");
        return new Load(hot.url(), hot.sender(), hot.requests(), hot.success(), run -> {
            assertThat(bench.shop.metric(INVENTORY, LOCKS)).as("locks taken").isEqualTo(locks);
            bench.redis().call("ACL", "SETUSER", "default", "+@all");
            hot.check().accept(run);
            awaitUseOfRedis(bench);
        });
    }

    /** Until the load ends, everything between the services and PostgreSQL is 2 ms late. */
    static Load withFarDatabase(BenchmarkShop bench) {
        Load hot = hot(bench);
        bench.databaseLink.delay(Duration.ofMillis(2));
        return new Load(hot.url(), hot.sender(), hot.requests(), hot.success(), run -> {
            bench.databaseLink.delay(Duration.ZERO);
            hot.check().accept(run);
        });
    }

    /** Instances take turns, so this many orders in a row reach each of them. */
    private static void awaitUseOfRedis(BenchmarkShop bench) {
        String sku = bench.operator().newProduct(DirectSql.PLENTY);
        int instances = bench.shop.processes(INVENTORY).size();
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> {
            double before = bench.shop.metric(INVENTORY, BYPASSES);
            for (int i = 0; i < instances * instances; i++) {
                bench.shop.client().newBuyer().buy(sku, 1).expect(201);
            }
            return bench.shop.metric(INVENTORY, BYPASSES) == before;
        });
    }

    static String body(List<String> skus) {
        var lines = skus.stream().map(sku -> Buyer.line(sku, 1)).toList();
        return JsonMapper.shared()
                .writeValueAsString(Map.of("lines", lines, "expectedTotal", Operator.PRICE * skus.size()));
    }

    static Load.Request order(List<String> skus) {
        return Load.Request.post("/api/orders", body(skus));
    }

    private static Load hot(BenchmarkShop bench, String sale) {
        return orders(bench, sale, List.of(List.of(bench.operator().newProduct(sale, DirectSql.PLENTY))));
    }

    static Load orders(BenchmarkShop bench, String sale, List<List<String>> baskets) {
        return new Load(
                bench.shop.url(),
                Load.Sender.BUYERS,
                baskets.stream().map(Checkouts::order).toList(),
                201,
                run -> bench.sql.assertOrders(run, sale, baskets.get(0).size(), "PENDING_PAYMENT"));
    }

    private static String newSale(BenchmarkShop bench) {
        return bench.operator().newSale(Map.of("limitPerBuyer", 1_000));
    }
}
