package dev.stockade.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.stores.TestPostgres;
import dev.stockade.stores.TestRedis;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Loop;
import dev.stockade.support.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.web.context.WebApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One inventory-service on real PostgreSQL and Redis, called as the gateway and order-service call it. */
public final class RunningInventory {

    public static final JsonMapper JSON =
            StrictJson.configure(JsonMapper.builder()).build();

    private static final String CREDENTIAL = UUID.randomUUID().toString();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ConfigurableApplicationContext SERVICE = start();

    public record Answer(int status, JsonNode body, String etag) {
        public String code() {
            return body.path("code").asString("");
        }
    }

    static {
        Loop.every("heartbeat", Duration.ofMillis(100), RunningInventory::heartbeat)
                .start();
    }

    private RunningInventory() {}

    /** No heartbeat comes meanwhile, as when every gateway is down. */
    public static synchronized void duringAnOutage(Runnable work) {
        work.run();
    }

    public static synchronized void heartbeat() {
        assertThat(call("POST", "/internal/heartbeats", null).status()).isEqualTo(204);
    }

    private static ConfigurableApplicationContext start() {
        var settings =
                new HashMap<String, Object>(TestPostgres.shared().newDatabase().springProperties());
        settings.putAll(TestRedis.shared().springProperties());
        settings.putAll(Map.of(
                "server.port",
                0,
                "server.address",
                "127.0.0.1",
                "management.server.port",
                -1,
                "stockade.internal-token",
                CREDENTIAL,
                "stockade.audit.interval",
                "1h",

                // A busy machine must not look like an outage.
                "spring.data.redis.timeout",
                "10s",
                "spring.data.redis.connect-timeout",
                "10s",
                "spring.datasource.hikari.connection-timeout",
                20_000));
        return new SpringApplicationBuilder(InventoryService.class)
                .run(settings.entrySet().stream()
                        .map(each -> "--" + each.getKey() + "=" + each.getValue())
                        .toArray(String[]::new));
    }

    public static <T> T bean(Class<T> type) {
        return SERVICE.getBean(type);
    }

    /** Calls that join the calling thread's transaction. */
    public static MockMvcTester inThisThread() {
        return MockMvcTester.from((WebApplicationContext) SERVICE);
    }

    public static Answer call(String method, String path, Object body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(
                        "http://127.0.0.1:" + SERVICE.getEnvironment().getProperty("local.server.port") + path))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        body instanceof String raw ? raw : JSON.writeValueAsString(body)))
                .headers(
                        "Content-Type",
                        "application/json",
                        InternalHeaders.CREDENTIAL,
                        CREDENTIAL,
                        InternalHeaders.ACTOR,
                        "operator");
        try {
            var response = HTTP.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
            return new Answer(
                    response.statusCode(),
                    JSON.readTree(response.body()),
                    response.headers().firstValue("ETag").orElse(null));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static JsonNode ok(String method, String path, Object body, String... headers) {
        Answer answer = call(method, path, body, headers);
        assertThat(answer.status()).as("%s %s: %s", method, path, answer.body()).isBetween(200, 201);
        return answer.body();
    }

    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static String newSale(Map<String, ?> rules) {
        String id = unique("Sale");
        var form = new HashMap<String, Object>(rules);
        form.put("name", id);
        ok("PUT", "/api/admin/sales/" + id, form);
        return id;
    }

    public static String newProduct(int total) {
        return newProduct(total, newSale(Map.of()));
    }

    public static String newProduct(int total, String sale) {
        String sku = unique("Sku");
        ok("PUT", "/api/admin/products/" + sku, Map.of("name", sku, "price", 1000, "total", total, "sale", sale));
        return sku;
    }

    public static Answer adjust(String sku, int delta, String key) {
        return call(
                "POST",
                "/api/admin/products/" + sku + "/adjustments",
                Map.of("delta", delta, "reason", "count"),
                "Idempotency-Key",
                key);
    }

    /** Available, held and sold. */
    public static List<Integer> stockOf(String sku) {
        JsonNode product = ok("GET", "/api/admin/products/" + sku, null);
        return Stream.of("available", "held", "sold")
                .map(field -> product.get(field).asInt())
                .toList();
    }

    /** A new checkout, of SKUs and quantities in turn. */
    public static ObjectNode request(String buyerId, Object... skusAndQuantities) {
        var request = JSON.createObjectNode()
                .put("id", UUID.randomUUID().toString())
                .put("buyerId", buyerId)
                .put("fingerprint", Arrays.toString(skusAndQuantities))
                .put("deadline", Long.MAX_VALUE);
        var items = request.putArray("items");
        for (int i = 0; i < skusAndQuantities.length; i += 2) {
            items.addObject().put("sku", (String) skusAndQuantities[i]).put("quantity", (Integer)
                    skusAndQuantities[i + 1]);
        }
        return request;
    }

    /** Each outcome in a word: the refusal's code, or Changed, or Unchanged. */
    public static List<String> reserve(ObjectNode... batch) {
        return words(ok("POST", "/internal/holds", batch));
    }

    /** Places the order, and returns its id. */
    public static String order(String buyerId, Object... skusAndQuantities) {
        var request = request(buyerId, skusAndQuantities);
        assertThat(reserve(request)).containsExactly("Changed");
        return request.get("id").asString();
    }

    public static String command(String holdId, HoldCommand.Action action) {
        return command(holdId, action, "operator");
    }

    /** Changed or Unchanged, and the hold's status. */
    public static String command(String holdId, HoldCommand.Action action, String by) {
        JsonNode outcome = ok(
                        "POST",
                        "/internal/hold-commands",
                        List.of(new HoldCommand(UUID.fromString(holdId), action, by, null)))
                .get(0);
        return outcome.get("type").asString() + " "
                + outcome.at("/hold/state/status").asString();
    }

    public static List<String> words(JsonNode outcomes) {
        return outcomes.valueStream()
                .map(outcome ->
                        outcome.at("/refusal/code").asString(outcome.get("type").asString()))
                .toList();
    }

    /** Moves the hold's deadline into the past. */
    public static void lapse(String orderId) {
        sql("update hold set expires_at = now() - interval '1 second' where id = ?::uuid", orderId);
    }

    public static void sql(String statement, Object... parameters) {
        bean(JdbcClient.class).sql(statement).params(parameters).update();
    }

    public static void wipeRedis() {
        bean(RedissonClient.class).getKeys().flushall();
    }

    public static List<String> findingsOf(String sku) {
        return column(ok("GET", "/internal/audit/findings?sku=" + sku, null), "check");
    }

    public static List<String> column(JsonNode rows, String field) {
        return rows.valueStream().map(row -> row.path(field).asString("")).toList();
    }

    /** Starts the jobs together, and returns their results in order. */
    public static <T> List<T> atOnce(int jobs, IntFunction<T> job) {
        var threads = Executors.newFixedThreadPool(jobs);
        try {
            return IntStream.range(0, jobs)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> job.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }
}
