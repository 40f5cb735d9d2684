package dev.stockade.system.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** On a shop that is no sandbox, has a webhook receiver, and warms itself with a few buyers. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DryRunIT {
    private static final int WARM_UP_BUYERS = 40;
    private static final ConditionFactory SOON =
            await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(200));
    private static final List<String> WEBHOOKS = new CopyOnWriteArrayList<>();
    /** These change by themselves, or are counted a few seconds late from tables that are compared directly. */
    private static final Pattern NOT_OF_A_SALE = Pattern.compile(
            "stockade_(access_list_age|dry_run_playing|connections|holds_open|waiting_room_waiting|webhooks_pending).*|[^ ]*_max[ {].*");

    private static HttpServer receiver;
    private static RunningShop shop;

    private final Operator operator = shop.client().operator();

    @BeforeAll
    static void open() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", call -> {
            try (call) {
                WEBHOOKS.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
                call.sendResponseHeaders(204, -1);
            }
        });
        receiver.start();
        shop = RunningShop.builder()
                .environment("STOCKADE_SANDBOX", "false")
                .environment(
                        "STOCKADE_WEBHOOKS_URLS",
                        "http://127.0.0.1:" + receiver.getAddress().getPort())
                .environment(
                        "STOCKADE_WEBHOOKS_SECRET",
                        "whsec_" + Base64.getEncoder().encodeToString(new byte[32]))
                .javaOptions("-Dstockade.warm-up-buyers=" + WARM_UP_BUYERS)
                .start();
    }

    @AfterAll
    static void close() {
        shop.close();
        receiver.stop(0);
    }

    @Test
    @Order(1)
    void theShopRunsOneAfterItsStartAndOneBeforeAnOpening() {
        SOON.until(() -> sql("select cause || ' ' || state || ' ' || ordered + refused from inventory.dry_run")
                .equals(List.of("START DONE " + WARM_UP_BUYERS)));

        String sale = operator.newSale(
                Map.of("opensAt", Instant.now().plusSeconds(110).toString()));
        operator.newProduct(sale, 1);

        JsonNode run = SOON.until(() -> operator.all(runsOf(sale)), runs -> runs.size() == 1 && hasEnded(runs.get(0)))
                .get(0);
        assertThat(run.get("cause").asString() + " " + resultOf(run)).isEqualTo("OPENING DONE 30 10");
    }

    @ParameterizedTest(name = "with a waiting room: {0}")
    @ValueSource(booleans = {false, true})
    @Order(2)
    void onlyItsResultAndItsLineInTheChangeLogRemain(boolean queued) {
        Buyer buyer = shop.client().newBuyer();
        String order =
                buyer.buy(operator.newProduct(5), 1).expect(201).get("id").asString();
        buyer.pay(order).expect(404, "NOT_FOUND");
        operator.reportPayment(order, order, Operator.PRICE).expect(200);
        var rules = new HashMap<String, Object>(Map.of("limitPerBuyer", 1, "opensAt", "2999-01-01T00:00:00Z"));
        rules.put("waitingRoom", queued ? Map.of("turnSeconds", 1) : null);
        String sale = operator.newSale(rules);
        String sku = operator.newProduct(sale, 20);
        operator.newProduct(sale, 30);
        SOON.until(() -> WEBHOOKS.stream().filter(sent -> sent.contains(order)).count() == 2);
        SOON.until(() -> sql("select key from inventory.outbox union all select key from orders.outbox")
                .isEmpty());
        var shown = everythingShown(buyer, sale, sku, order);
        var stored = everythingStored();
        var measured = saleMetrics();
        var changes = operator.all("/api/admin/catalog-changes");
        int webhooks = WEBHOOKS.size();

        String run = start(sale, 200);
        JsonNode result = SOON.until(() -> operator.http().get(run).expect(200), DryRunIT::hasEnded);

        assertThat(resultOf(result)).isEqualTo("DONE 50 150");
        assertThat(result.get("seconds").asDouble()).isPositive();
        assertThat(saleMetrics()).isEqualTo(measured);
        assertThat(everythingShown(buyer, sale, sku, order)).isEqualTo(shown);
        SOON.untilAsserted(() -> assertThat(everythingStored()).isEqualTo(stored));
        assertThat(WEBHOOKS).hasSize(webhooks);
        var logged = operator.all("/api/admin/catalog-changes");
        assertThat(logged.subList(1, logged.size())).isEqualTo(changes);
        assertThat(logged.get(0).toString()).contains("sale.dry_run", sale, "operator");
    }

    @Test
    @Order(3)
    void itGivesWayToCheckoutsButNotToVisitorsAndACrashLeavesNothing() {
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 100_000);
        String soldOut = operator.newProduct(0);
        String room =
                operator.newSale(Map.of("opensAt", "2999-01-01T00:00:00Z", "waitingRoom", Map.of("turnSeconds", 60)));
        String queuedFor = operator.newProduct(room, 1);
        Buyer buyer = shop.client().newBuyer();
        buyer.http().post("/api/waiting-room/" + room, Buyer.line(queuedFor, 1)).expect(200);
        var shown = everythingShown(buyer, sale, sku, "none");
        var stored = everythingStored();

        String run = start(sale, 100_000);
        assertThat(start(sale, 100_000)).as("a second click").isEqualTo(run);
        operator.http().post(runsOf(sale), Map.of("buyers", 7)).expect(409, "ALREADY_EXISTS");
        SOON.until(() -> {
            buyer.http()
                    .post("/api/waiting-room/" + room, Buyer.line(queuedFor, 1))
                    .expect(200);
            buyer.http().get("/api/products/" + sku).expect(200);
            return ordered(run) > 200;
        });
        assertThat(everythingShown(buyer, sale, sku, "none")).as("half-way").isEqualTo(shown);

        var lastSeen = new AtomicInteger();
        SOON.during(Duration.ofSeconds(2)).atMost(Duration.ofSeconds(20)).until(() -> {
            buyer.buy(soldOut, 1).expect(409, "SOLD_OUT");
            int now = ordered(run);
            return lastSeen.getAndSet(now) == now;
        });
        SOON.until(() -> ordered(run) > lastSeen.get());

        shop.signal(shop.processes("gateway").get(0), "KILL");

        SOON.ignoreExceptions()
                .untilAsserted(() -> assertThat(operator.http()
                                .get(run)
                                .expect(200)
                                .get("state")
                                .asString())
                        .isEqualTo("FAILED"));
        SOON.untilAsserted(() -> assertThat(everythingStored()).isEqualTo(stored));
        assertThat(everythingShown(buyer, sale, sku, "none")).isEqualTo(shown);
    }

    private String start(String sale, int buyers) {
        return runsOf(sale) + "/"
                + operator.http()
                        .post(runsOf(sale), Map.of("buyers", buyers))
                        .expect(202)
                        .get("id")
                        .asString();
    }

    private int ordered(String run) {
        return operator.http().get(run).expect(200).get("ordered").asInt();
    }

    /** The answer to every read that the API describes, but for the change log, the runs themselves and a stream. */
    private Map<String, String> everythingShown(Buyer buyer, String sale, String sku, String order) {
        var shown = new TreeMap<String, String>();
        new ApiDescription(buyer.http().get("/openapi.yaml").text())
                .operations().keySet().stream()
                        .filter(name -> name.startsWith("GET ")
                                && !name.matches(".*(catalog-changes|dry-runs|stock-events|challenge).*"))
                        .map(name -> name.substring(4)
                                .replace("{sku}", sku)
                                .replaceAll("\\{\\w+}", name.contains("orders/") ? order : sale))
                        .forEach(path -> shown.put(
                                path,
                                (path.startsWith("/api/admin") ? operator.http() : buyer.http())
                                        .get(path)
                                        .text()));
        shown.put(
                "export",
                operator.http()
                        .withHeader("Accept", "text/csv")
                        .get("/api/admin/orders")
                        .text());
        shown.replaceAll((path, text) -> text.replaceAll("\"(now|traceId)\":\"[^\"]*\"", ""));
        assertThat(shown).hasSizeGreaterThan(20);
        return shown;
    }

    /** Every table of every schema, with its number of rows. */
    private static List<String> everythingStored() {
        return sql("""
                select case when schemaname like '%dry_run' then schemaname
                       else format('%s.%s %s', schemaname, tablename, xpath('//count/text()',
                                   query_to_xml(format('select count(*) from %I.%I', schemaname, tablename), false, true, ''))) end
                from pg_tables where schemaname ~ '^(orders|inventory)' and (schemaname, tablename) not in (('inventory', 'dry_run'), ('inventory', 'change_log'))
                order by 1
                """);
    }

    private static List<String> saleMetrics() {
        return Stream.of("gateway", "order-service", "inventory-service")
                .flatMap(service -> shop.management(shop.processes(service).get(0))
                        .get("/actuator/prometheus")
                        .text()
                        .lines())
                .filter(line -> line.startsWith("stockade_")
                        || line.matches("http_server_requests_seconds_count.*/api/(orders|waiting-room)\".*"))
                .filter(line -> !NOT_OF_A_SALE.matcher(line).matches())
                .toList();
    }

    private static List<String> sql(String query) {
        try (var connection = shop.database().connect();
                var rows = connection.createStatement().executeQuery(query)) {
            var values = new ArrayList<String>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String runsOf(String sale) {
        return "/api/admin/sales/" + sale + "/dry-runs";
    }

    private static boolean hasEnded(JsonNode run) {
        return !run.get("state").asString().equals("RUNNING");
    }

    private static String resultOf(JsonNode run) {
        return run.get("state").asString() + " " + run.get("ordered") + " " + run.get("refused")
                + run.path("detail").asString("");
    }
}
