package dev.stockade.system;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** An operator's steps. {@code http} sends anything else with the operator token. */
public record Operator(Caller http) {

    public static final long PRICE = 1999;

    public record Stock(long available, long held, long sold) {}

    /** The same operator, who sends each request once and waits this long for its answer. */
    public Operator once(Duration timeout) {
        return new Operator(http.withPatience(Duration.ZERO).withTimeout(timeout));
    }

    /** Makes a sale with rules such as {@code limitPerBuyer} or {@code holdSeconds}, and returns its id. */
    public String newSale(Map<String, ?> rules) {
        String id = unique("sale");
        var sale = new HashMap<String, Object>(Map.of("name", id));
        sale.putAll(rules);
        http.put("/api/admin/sales/" + id, sale).expect(201);
        return id;
    }

    /** Makes a product at {@link #PRICE}, and returns its SKU. */
    public String newProduct(String sale, long total) {
        String sku = unique("sku");
        http.put("/api/admin/products/" + sku, Map.of("name", sku, "price", PRICE, "total", total, "sale", sale))
                .expect(201);
        return sku;
    }

    /** As {@link #newProduct(String, long)}, in a new sale with no rules. */
    public String newProduct(long total) {
        return newProduct(newSale(Map.of()), total);
    }

    /** Makes a listing with one option, Size, and returns its id. Each size's SKU is that id, a dash and the size. */
    public String newListing(String sale, long total, String... sizes) {
        String id = unique("listing");
        var listing = Map.of("name", id, "options", List.of(Map.of("name", "Size", "values", sizes)));
        var variants = Stream.of(sizes)
                .map(size -> Map.of(
                        "sku",
                        id + "-" + size,
                        "options",
                        Map.of("Size", size),
                        "price",
                        PRICE,
                        "total",
                        total,
                        "sale",
                        sale))
                .toList();
        http.put("/api/admin/listings/" + id + "/grid", Map.of("listing", listing, "variants", variants))
                .expect(201);
        return id;
    }

    /** Returns its address. */
    public String upload(byte[] jpeg) {
        return http.withHeader("Content-Type", "image/jpeg")
                .post("/api/admin/pictures", jpeg)
                .expect(201)
                .get("url")
                .asString();
    }

    public void editSale(String sale, Map<String, ?> changes) {
        http.patch("/api/admin/sales/" + sale, changes).expect(200);
    }

    public void addCode(String sale, String code, int uses) {
        http.post("/api/admin/sales/" + sale + "/codes", Map.of("code", code, "uses", uses))
                .expect(201);
    }

    /** Returns their id. */
    public String addStaff(String email, String role) {
        return http.post("/api/admin/staff", Map.of("email", email, "role", role))
                .expect(201)
                .get("id")
                .asString();
    }

    /** The body of a bulk action that takes these {@code steps}. */
    public static Map<String, Object> bulk(String sale, List<Buyer> buyers, String... steps) {
        var form = new HashMap<String, Object>(
                Map.of("sale", sale, "buyerIds", buyers.stream().map(Buyer::id).toList(), "reason", "One reseller"));
        Stream.of(steps).forEach(step -> form.put(step, true));
        return form;
    }

    /** Returns its id. */
    public String startBulk(Map<String, Object> form, String key) {
        return http.withKey(key)
                .post("/api/admin/bulk-actions", form)
                .expect(202)
                .get("id")
                .asString();
    }

    /** Waits for it to end. */
    public List<JsonNode> resultsOf(String bulkAction) {
        String url = "/api/admin/bulk-actions/" + bulkAction;
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .until(() -> http.get(url).json().path("state").asString("").equals("DONE"));
        return all(url + "/results");
    }

    public Stock stock(String sku) {
        JsonNode product = http.get("/api/admin/products/" + sku).expect(200);
        return new Stock(
                product.get("available").asLong(),
                product.get("held").asLong(),
                product.get("sold").asLong());
    }

    public Answer adjust(String sku, long delta, String key) {
        return http.withKey(key)
                .post("/api/admin/products/" + sku + "/adjustments", Map.of("delta", delta, "reason", "recount"));
    }

    public Answer reportPayment(String orderId, String reference, long amount) {
        return http.post("/api/admin/orders/" + orderId + "/payment", Map.of("reference", reference, "amount", amount));
    }

    public Answer refund(String orderId, boolean restock) {
        return http.post("/api/admin/orders/" + orderId + "/refund", Map.of("restock", restock));
    }

    public Answer refundPart(String orderId, long amount, List<?> lines, String key) {
        return http.withKey(key)
                .post(
                        "/api/admin/orders/" + orderId + "/refunds",
                        Map.of("amount", amount, "lines", lines, "reason", "Scuffed"));
    }

    public Answer exchange(String orderId, String from, String to, String key) {
        return http.withKey(key)
                .post(
                        "/api/admin/orders/" + orderId + "/exchanges",
                        Map.of("from", from, "to", to, "quantity", 1, "restock", true));
    }

    public Answer fulfil(String orderId, String reference) {
        return http.post("/api/admin/orders/" + orderId + "/fulfilment", Map.of("reference", reference));
    }

    public JsonNode order(String orderId) {
        return http.get("/api/admin/orders/" + orderId).expect(200);
    }

    public List<JsonNode> eventsOf(String orderId) {
        return http.get("/api/admin/order-events?limit=500&orderId=" + orderId)
                .expect(200)
                .get("items")
                .valueStream()
                .toList();
    }

    /** The zones that tests share: New Zealand free, the US for 500, California for 800 and 7.25% more, and Germany for 1,000 with 19% included. */
    public void shipToTheUsualPlaces() {
        Map.of(
                        "nz",
                        Map.of("name", "NZ", "regions", List.of("NZ"), "fee", 0),
                        "us",
                        Map.of("name", "US", "regions", List.of("US"), "fee", 500),
                        "us-ca",
                        Map.of("name", "California", "regions", List.of("US-CA"), "fee", 800, "taxPercent", "7.25"),
                        "de",
                        Map.of(
                                "name",
                                "Germany",
                                "regions",
                                List.of("DE"),
                                "fee",
                                1000,
                                "taxPercent",
                                "19",
                                "taxIncluded",
                                true))
                .forEach((id, zone) -> assertThat(http.put("/api/admin/shipping-zones/" + id, zone)
                                .status())
                        .isBetween(200, 201));
    }

    public List<JsonNode> ordersOf(String sku) {
        return all("/api/admin/orders?sku=" + sku);
    }

    public List<JsonNode> auditFindings(String sku) {
        return http.get("/api/admin/audit?sku=" + sku)
                .expect(200)
                .get("findings")
                .valueStream()
                .toList();
    }

    /** Every item of a list whose last page has no {@code next}. */
    public List<JsonNode> all(String path) {
        String firstPage = path + (path.contains("?") ? "&" : "?") + "limit=500";
        List<JsonNode> items = new ArrayList<>();
        JsonNode page = http.get(firstPage).expect(200);
        page.get("items").forEach(items::add);
        while (page.hasNonNull("next")) {
            String cursor = URLEncoder.encode(page.get("next").asString(), StandardCharsets.UTF_8);
            page = http.get(firstPage + "&cursor=" + cursor).expect(200);
            page.get("items").forEach(items::add);
        }
        return items;
    }
}
