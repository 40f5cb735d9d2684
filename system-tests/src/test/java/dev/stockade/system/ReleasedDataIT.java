package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Restores a dump that release 0.1 made, kills its upgrade half-way, and compares the shop with what that release said. See fill-0.1.js. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedDataIT {

    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final JsonNode SAID = JsonMapper.shared().readTree(RELEASED.resolve("0.1.json"));

    /** However old the dump is, its holds and turns are still open. */
    private static final String STILL_OPEN = """
            update inventory.reservation set expires_at = '2999-01-01Z' where status = 'PENDING_PAYMENT';
            update orders.orders set expires_at = '2999-01-01Z' where status = 'PENDING_PAYMENT';
            update inventory.place set turn_ends_at = '2999-01-01Z' where state = 'ADMITTED';
            """;

    /** Enough cancelled orders, of no product, for the hand-over to take several pages. */
    private static final String PADDING = """
            insert into inventory.reservation (id, buyer_id, idempotency_key, fingerprint, status, version, lines, total,
                                               currency, created_at, expires_at, closed_at)
            select md5(n::text)::uuid, 'padding-' || n, '', '', 'CANCELLED', 2, '[]', 0, 'USD', 'epoch', 'epoch', 'epoch'
            from generate_series(1, 3000) n;
            """;

    private static final String STALL = """
            create function public.stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return new; end';
            create trigger stall before insert on orders.orders for each row when (new.buyer_id = 'padding-2900')
                execute function public.stall();
            """;

    private static final Queue<JsonNode> WEBHOOKS = new ConcurrentLinkedQueue<>();
    private static HttpServer receiver;
    private static RunningShop shop;

    private final Operator operator = shop.client().operator();

    @BeforeAll
    static void upgrade() throws IOException, SQLException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
        receiver.createContext("/", call -> {
            try (call) {
                WEBHOOKS.add(JsonMapper.shared().readTree(call.getRequestBody()).get("data"));
                call.sendResponseHeaders(204, -1);
            }
        });
        receiver.start();
        shop = RunningShop.builder()
                .environment(
                        "STOCKADE_WEBHOOKS_URLS",
                        "http://127.0.0.1:" + receiver.getAddress().getPort() + "/corrected")
                .environment(
                        "STOCKADE_WEBHOOKS_SECRET",
                        "whsec_"
                                + Base64.getEncoder()
                                        .encodeToString(
                                                UUID.randomUUID().toString().getBytes(UTF_8)))
                .start();
        shop.restore(dump() + PADDING + STALL);
        await("the hand-over to stall after its first page")
                .atMost(Duration.ofMinutes(3))
                .until(() -> count("select count(*) from pg_stat_activity where wait_event = 'PgSleep'") == 1);
        assertThat(count("select last from orders.hand_over")).isPositive();
        for (String service : List.of("order-service", "inventory-service")) {
            shop.signal(shop.processes(service).get(0), "KILL");
        }
        shop.database()
                .execute(
                        "select pg_terminate_backend(pid) from pg_stat_activity where wait_event = 'PgSleep'; drop function public.stall cascade");
        shop.awaitReady();
    }

    @AfterAll
    static void close() {
        shop.close();
        receiver.stop(0);
    }

    @Test
    @Order(1)
    void ordersStockAndHistoryAreAsTheyWere() {
        SAID.get("orders").forEachEntry((name, said) -> {
            var expected = (ObjectNode) said.deepCopy();
            if (said.get("status").asString().equals("PENDING_PAYMENT")) {
                expected.put("expiresAt", "2999-01-01T00:00:00Z");
            }
            var read = (ObjectNode)
                    operator.http().get("/api/admin/orders/" + id(name)).expect(200);
            assertThat(read.has("restocked"))
                    .isEqualTo(said.get("status").asString().equals("REFUNDED"));
            assertThat((JsonNode) read.without(List.of("restocked", "refusedPayments", "refunded", "toShip")))
                    .isEqualTo(expected);
        });
        assertThat(operator.all("/api/admin/products")).containsExactlyElementsOf(SAID.get("products"));
        assertThat(readFeed("").events()).containsExactlyElementsOf(SAID.get("order-events"));
        assertThat(readFeed(SAID.get("midCursor").asString())
                        .events()
                        .get(0)
                        .get("orderId")
                        .asString())
                .isEqualTo(id("shared-1"));
    }

    @Test
    @Order(1)
    void theMoneyAddsUp() {
        assertThat(operator.all("/api/admin/refused-payments"))
                .as("all but the charge that paid its own order")
                .containsExactlyElementsOf(SAID.get("refused-payments")
                        .valueStream()
                        .filter(owed -> !owed.get("reference").asString().equals("corrected"))
                        .toList());
        assertThat(Stream.of("Past", "Next", "Queued")
                        .map(sale -> operator.http()
                                .get("/api/admin/sales/" + sale + "/report")
                                .expect(200)
                                .get("revenue")
                                .asInt()))
                .containsExactly(4500, 0, 9000);
        assertThat(operator.all("/api/admin/orders?sale=past")).hasSize(10);
        assertThat(operator.all("/api/admin/orders?sale=Past&fulfilled=true"))
                .<JsonNode>map(order -> ((ObjectNode) order).without(List.of("refunded", "toShip")))
                .containsExactly(SAID.at("/orders/fulfilled"));
        JsonNode audit = operator.http().get("/api/admin/audit").expect(200);
        assertThat(audit.get("findings")).isEmpty();
        assertThat(audit.at("/warnings/0/detail").asString()).contains(id("shared-1"), id("shared-2"));
    }

    @Test
    @Order(1)
    void aCorrectedAddressGetsTheEventsThatWaited() {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(WEBHOOKS).containsAll(SAID.get("order-events")));
    }

    @Test
    @Order(1)
    void theHandOverIsWholeAndWhatRelease01WritesToIsGone() throws SQLException {
        assertThat(count("select count(*) from orders.orders where buyer_id like 'padding-%'"))
                .isEqualTo(3000);
        assertThat(count("select count(*) from inventory.hand_over")).isZero();
        for (String write : List.of(
                "inventory.reservation",
                "inventory.line",
                "inventory.operator_change",
                "inventory.webhook_delivery",
                "inventory.refused_payment",
                "orders.operator_change")) {
            assertThatThrownBy(() -> shop.database().execute("insert into " + write + " default values"))
                    .hasMessageContaining("does not exist");
        }
        for (String write : List.of("inventory.product set revenue = 0", "orders.orders set changed_at = now()")) {
            assertThatThrownBy(() -> shop.database().execute("update " + write)).hasMessageContaining("does not exist");
        }
    }

    @Test
    @Order(2)
    void whatWasUnderWayGoesOn() {
        var replay = Map.of("lines", List.of(Buyer.line("Cap", 2)), "metadata", Map.of("note", "held"));
        assertThat(shop.client()
                        .signIn("held")
                        .order(replay, "held")
                        .expect(201)
                        .get("id")
                        .asString())
                .isEqualTo(id("held"));
        operator.reportPayment(id("held"), "shared", 2000).expect(409, "REFERENCE_USED");
        operator.reportPayment(id("held"), "new", 2000).expect(200);
        operator.reportPayment(id("free"), "shared", 0).expect(200);
        for (String name : List.of("shared-1", "shared-2")) {
            operator.reportPayment(id(name), "shared", 1000).expect(200);
        }
        operator.refund(id("restocked"), true).expect(200);
        operator.refund(id("written-off"), true).expect(409, "ALREADY_REFUNDED");
        operator.http().put("/api/admin/sales/Next", Map.of("name", "Next")).expect(200);
        shop.client().signIn("blocked").cart().expect(403);

        assertThat(Stream.of("queued-paid", "queued-admitted", "queued-waiting")
                        .map(buyer -> shop.client()
                                .signIn(buyer)
                                .http()
                                .get("/api/waiting-room/Queued")
                                .expect(200)
                                .get("state")
                                .asString()))
                .containsExactly("ORDERED", "ADMITTED", "WAITING");
        shop.client().signIn("queued-admitted").buy("Rare", 1).expect(201);
        assertThat(operator.http().get("/api/admin/audit").expect(200).get("findings"))
                .isEmpty();
    }

    @Test
    @Order(3)
    void aFeedReaderWhoIsAheadOfADumpMissesNothingAfterItsRestore() throws IOException, SQLException {
        var forgotten = sell(2);
        Feed ahead = readFeed(SAID.get("lateCursor").asString());
        assertThat(ahead.paid()).containsAll(forgotten);

        shop.restore(dump());
        shop.awaitReady();
        var sold = sell(5);

        assertThat(readFeed(SAID.get("lateCursor").asString()).paid()).isEqualTo(sold);
        Feed after = readFeed(ahead.cursor());
        assertThat(after.paid()).isEqualTo(sold);
        assertThat(after.events())
                .hasSize(2 * sold.size())
                .allMatch(event ->
                        ahead.events().stream().noneMatch(seen -> seen.get("id").equals(event.get("id"))));
    }

    private record Feed(List<JsonNode> events, String cursor) {
        List<String> paid() {
            return events.stream()
                    .filter(event -> event.get("type").asString().equals("order.paid"))
                    .map(event -> event.get("orderId").asString())
                    .toList();
        }
    }

    private Feed readFeed(String cursor) {
        JsonNode page = operator.http()
                .get("/api/admin/order-events?limit=500&cursor=" + cursor)
                .expect(200);
        return new Feed(
                page.get("items").valueStream().toList(), page.get("next").asString());
    }

    private List<String> sell(int orders) {
        Buyer buyer = shop.client().newBuyer();
        return Stream.generate(() -> buyer.pay(
                                buyer.buy("Cap", 1).expect(201).get("id").asString())
                        .expect(200)
                        .get("id")
                        .asString())
                .limit(orders)
                .toList();
    }

    private static String id(String name) {
        return SAID.get("orders").get(name).get("id").asString();
    }

    private static String dump() throws IOException {
        return Files.readString(RELEASED.resolve("0.1.sql")) + STILL_OPEN;
    }

    private static long count(String query) throws SQLException {
        try (var session = shop.database().connect();
                var rows = session.createStatement().executeQuery(query)) {
            return rows.next() ? rows.getLong(1) : 0;
        }
    }
}
