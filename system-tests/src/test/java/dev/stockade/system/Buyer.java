package dev.stockade.system;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** A shopper's steps. {@code http} sends anything else with this buyer's token. */
public record Buyer(String id, String token, Caller http) {

    /** The same buyer, who sends each request once and waits this long for its answer. */
    public Buyer once(Duration timeout) {
        return new Buyer(id, token, http.withPatience(Duration.ZERO).withTimeout(timeout));
    }

    public Answer buy(String sku, int quantity) {
        return buy(sku, quantity, UUID.randomUUID().toString());
    }

    public Answer buy(String sku, int quantity, String key) {
        return order(Map.of("lines", List.of(line(sku, quantity))), key);
    }

    public Answer order(Object body, String key) {
        return http.withKey(key).post("/api/orders", body);
    }

    public Answer addToCart(String sku, int quantity) {
        return http.withKey(UUID.randomUUID().toString()).post("/api/cart/lines", line(sku, quantity));
    }

    public Answer cart() {
        return http.get("/api/cart");
    }

    public int unitsInCart() {
        return cart().expect(200).findValues("quantity").stream()
                .mapToInt(JsonNode::asInt)
                .sum();
    }

    public Answer checkOut(String cartVersion, String key) {
        return order(Map.of("cartVersion", cartVersion), key);
    }

    public Answer redeem(String sale, String code) {
        return http.post("/api/sales/" + sale + "/access", Map.of("code", code));
    }

    public Answer join(String sale, String sku) {
        return http.post("/api/waiting-room/" + sale, line(sku, 1));
    }

    public JsonNode placeIn(String sale) {
        return http.get("/api/waiting-room/" + sale).expect(200);
    }

    public JsonNode awaitPlace(String sale, String state) {
        return Awaitility.await(id + " to be " + state)
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> placeIn(sale),
                        place -> place.get("state").asString().equals(state));
    }

    public String earnPass(String sale) {
        String url = "/api/sales/" + sale + "/challenge";
        return http.post(url, Map.of("solution", Challenges.solve(http.get(url).expect(200))))
                .expect(200)
                .get("pass")
                .asString();
    }

    public Buyer showing(String... passes) {
        return new Buyer(id, token, http.withHeader("Stockade-Pass", String.join(", ", passes)));
    }

    public Answer pay(String orderId) {
        return http.post("/api/orders/" + orderId + "/test-payment");
    }

    public Answer cancel(String orderId) {
        return http.post("/api/orders/" + orderId + "/cancel");
    }

    public Answer lookUp(String orderId) {
        return http.get("/api/orders/" + orderId);
    }

    public static Map<String, Object> line(String sku, int quantity) {
        return Map.of("sku", sku, "quantity", quantity);
    }

    public Answer address(String orderId, Map<String, ?> address) {
        return http.put("/api/orders/" + orderId + "/delivery", address);
    }

    /** Waits for the provider's page, and gives its address. */
    public String paymentPage(String orderId) {
        return http.post("/api/orders/" + orderId + "/payment-session")
                .expect(201)
                .get("url")
                .asString();
    }

    /** A whole address. {@code region} is like "US-CA", or only a country. */
    public static Map<String, String> addressIn(String region, String name, String email) {
        return Map.of(
                "email",
                email,
                "name",
                name,
                "line1",
                "1 Main Street",
                "city",
                "Springfield",
                "postalCode",
                "01234",
                "country",
                region.substring(0, 2),
                "region",
                region.replaceFirst("..-?", ""));
    }
}
