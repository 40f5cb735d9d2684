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

    static Load hot(Rig rig) {
        return hot(rig, newSale(rig));
    }

    /** Products come in turn, so no batch names one twice. */
    static Load spread(Rig rig) {
        String sale = newSale(rig);
        var skus = rig.books.addProducts(sale, SPREAD, Books.PLENTY);
        return orders(rig, sale, skus.stream().map(List::of).toList());
    }

    /** Each order has the hot product and two of a thousand others. */
    static Load threeLines(Rig rig) {
        String sale = newSale(rig);
        String hot = rig.operator().newProduct(sale, Books.PLENTY);
        var skus = rig.books.addProducts(sale, SPREAD, Books.PLENTY);
        return orders(
                rig,
                sale,
                IntStream.range(0, SPREAD / 2)
                        .mapToObj(n -> List.of(hot, skus.get(n), skus.get(n + SPREAD / 2)))
                        .toList());
    }

    /** Places orders for the hot product first. The load pays each once, as a shop's payment system reports it. */
    static Load payments(Rig rig, double seconds) throws IOException {
        String sale = newSale(rig);
        rig.run(hot(rig, sale), seconds);
        String orderIds = """
                select id from orders.order_sku join inventory.product on key = sku_key
                where sale_key = ? order by created_at
                """;
        var payments = rig.books.column(orderIds, sale).stream()
                .map(Checkouts::payment)
                .toList();
        return new Load(
                rig.shop.url(),
                Load.Sender.OPERATOR,
                payments,
                payments.size(),
                200,
                run -> rig.books.assertOrders(run, sale, 1, "PAID"));
    }

    static Load.Request payment(String orderId) {
        return Load.Request.post(
                "/api/admin/orders/" + orderId + "/payment",
                "{\"reference\":\"charge-" + orderId + "\",\"amount\":" + Operator.PRICE + "}");
    }

    /** For a sender that pays each order. */
    static Load paid(Rig rig) {
        String sale = newSale(rig);
        Load hot = hot(rig, sale);
        return new Load(
                hot.url(), hot.sender(), hot.requests(), 200, run -> rig.books.assertOrders(run, sale, 1, "PAID"));
    }

    static Load refusals(Rig rig) {
        String sku = rig.operator().newProduct(newSale(rig), 1);
        Buyer winner = rig.shop.client().newBuyer();
        winner.buy(sku, 1).expect(201);
        winner.buy(sku, 1).expect(409, "SOLD_OUT");
        double locks = rig.shop.metric(INVENTORY, LOCKS);
        String lastWriter = "select xmin || ' ' || xmax from inventory.product where key = ?";
        var written = rig.books.column(lastWriter, sku);
        return new Load(rig.shop.url(), Load.Sender.BUYERS, List.of(order(List.of(sku))), 409, run -> {
            assertThat(rig.shop.metric(INVENTORY, LOCKS)).as("locks taken").isEqualTo(locks);
            assertThat(rig.books.column(lastWriter, sku))
                    .as("the last transactions to write and to lock the product")
                    .isEqualTo(written);
            assertThat(rig.operator().ordersOf(sku)).hasSize(1);
        });
    }

    static Load reads(Rig rig) {
        var read = Load.Request.get("/api/products/" + rig.operator().newProduct(Books.PLENTY));
        return new Load(rig.shop.url(), Load.Sender.VISITOR, List.of(read), 200, run -> {});
    }

    /** Redis refuses scripts until the load ends, so inventory-service goes straight to the ledger, as in an outage. */
    static Load withoutRedis(Rig rig) {
        Load hot = hot(rig);
        double locks = rig.shop.metric(INVENTORY, LOCKS);
        rig.redis().call("ACL", "SETUSER", "default", "-@scripting");
        return new Load(hot.url(), hot.sender(), hot.requests(), hot.success(), run -> {
            assertThat(rig.shop.metric(INVENTORY, LOCKS)).as("locks taken").isEqualTo(locks);
            rig.redis().call("ACL", "SETUSER", "default", "+@all");
            hot.check().accept(run);
            awaitUseOfRedis(rig);
        });
    }

    /** Instances take turns, so this many orders in a row reach each of them. */
    private static void awaitUseOfRedis(Rig rig) {
        String sku = rig.operator().newProduct(Books.PLENTY);
        int instances = rig.shop.processes(INVENTORY).size();
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> {
            double before = rig.shop.metric(INVENTORY, BYPASSES);
            for (int i = 0; i < instances * instances; i++) {
                rig.shop.client().newBuyer().buy(sku, 1).expect(201);
            }
            return rig.shop.metric(INVENTORY, BYPASSES) == before;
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

    private static Load hot(Rig rig, String sale) {
        return orders(rig, sale, List.of(List.of(rig.operator().newProduct(sale, Books.PLENTY))));
    }

    static Load orders(Rig rig, String sale, List<List<String>> baskets) {
        return new Load(
                rig.shop.url(),
                Load.Sender.BUYERS,
                baskets.stream().map(Checkouts::order).toList(),
                201,
                run -> rig.books.assertOrders(run, sale, baskets.get(0).size(), "PENDING_PAYMENT"));
    }

    private static String newSale(Rig rig) {
        return rig.operator().newSale(Map.of("limitPerBuyer", 1_000));
    }
}
