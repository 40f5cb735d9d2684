package dev.stockade.system.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.launcher.ShopState.Member;
import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** A sale under a real Prometheus, which is then asked everything that the dashboards and the alerts ask. */
@Tag("monitoring")
class MonitoringIT {

    private static final Pattern SELECTOR = Pattern.compile("\\b(stockade_|distributed_|http_|up\\b)\\w*(\\{[^}]*})?");

    private static HttpServer receiver;
    private static RunningShop shop;
    private static Prometheus prometheus;

    @BeforeAll
    static void runASale(@TempDir Path folder) throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        receiver.start();
        shop = RunningShop.builder()
                .instances(2)
                .environment(
                        "STOCKADE_WEBHOOKS_URLS",
                        "http://127.0.0.1:" + receiver.getAddress().getPort())
                .environment("STOCKADE_WEBHOOKS_SECRET", "whsec_" + "test".repeat(8))
                .start();
        prometheus = new Prometheus(shop, folder);
        eventually(() -> assertThat(prometheus.values("count(count_over_time((up == 1)[1m:1s]) > 2)"))
                .contains(6.0));

        Operator operator = shop.client().operator();
        Buyer buyer = shop.client().newBuyer();
        buyer.buy(operator.newProduct(operator.newSale(Map.of("holdSeconds", 1)), 1), 1)
                .expect(201);
        String sku = operator.newProduct(100);
        String cart = buyer.addToCart(sku, 1).expect(200).get("version").asString();
        String refunded = buyer.checkOut(cart, "cart").expect(201).get("id").asString();
        buyer.pay(refunded).expect(200);
        operator.refund(refunded, true).expect(200);
        buyer.cancel(buyer.buy(sku, 1).expect(201).get("id").asString()).expect(200);

        String queued = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 1)));
        buyer.http()
                .post("/api/waiting-room/" + queued, Buyer.line(operator.newProduct(queued, 1), 1))
                .expect(200);

        Crowd.of(300, i -> shop.client().newBuyer().buy(sku, 1));

        Member redis = shop.processes("redis").get(0);
        shop.signal(redis, "STOP");
        buyer.buy(operator.newProduct(1), 1).expect(201);
        buyer.once(Duration.ofMinutes(1)).cart().expect(503);
        shop.signal(redis, "CONT");

        eventually(() -> assertThat(prometheus.values("sum(stockade_orders_expired_total)"))
                .contains(1.0));
    }

    @AfterAll
    static void stop() {
        prometheus.close();
        shop.close();
        receiver.stop(0);
    }

    static List<String> dashboardQueries() throws IOException {
        try (Stream<Path> dashboards = Files.list(RunningShop.ROOT.resolve("infra/grafana/dashboards"))) {
            return dashboards
                    .flatMap(file -> JsonMapper.shared().readTree(file).findValuesAsString("expr").stream())
                    .map(query -> query.replace("$__rate_interval", "20s").replace("$__range", "15m"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("dashboardQueries")
    void everyDashboardQueryGivesData(String query) {
        eventually(() -> assertThat(prometheus.values(query)).as(query).isNotEmpty());
    }

    /** An increase shows only if the counter was scraped at zero before its first event. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "orders_placed",
                "orders_rejected",
                "orders_paid",
                "orders_expired",
                "orders_cancelled",
                "orders_refunded",
                "counter_resets",
                "waiting_room_joins",
                "waiting_room_turns",
                "webhooks",
                "batches_without_redis"
            })
    void aCountersFirstEventShows(String counter) {
        String query = "sum(increase(stockade_%s_total[15m])) > 0".formatted(counter);

        eventually(() -> assertThat(prometheus.values(query)).as(query).isNotEmpty());
    }

    /** The rules' own tests run on made-up series, and would not notice a metric that the services name otherwise. */
    @Test
    void everySeriesThatAnAlertReadsExists() {
        List<String> selectors = prometheus.alertQueries().stream()
                .flatMap(query -> SELECTOR.matcher(query).results().map(MatchResult::group))
                .toList();

        eventually(() -> assertThat(selectors)
                .isNotEmpty()
                .allSatisfy(selector -> assertThat(prometheus.values(selector)).isNotEmpty()));
    }

    @Test
    void theRunningAuditFindsNothingInASoundSale() {
        assertThat(prometheus.values("stockade_audit_findings")).containsOnly(0.0);
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).untilAsserted(assertion);
    }
}
