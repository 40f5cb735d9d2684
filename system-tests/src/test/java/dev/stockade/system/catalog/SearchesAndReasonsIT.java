package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a page needs to be told in order to say how things stand, and why. */
class SearchesAndReasonsIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Buyer buyer = client.newBuyer();

    @Test
    void ordersAreFoundByTheirShortNumberAReferenceOrTheirTimeAndAddUp() {
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 9);
        String paid = place(sku, 2);
        JsonNode later = buyer.buy(sku, 1).expect(201);
        String unpaid = later.get("id").asString();
        String charge = unique("charge");
        String tooLittle = unique("charge");
        operator.reportPayment(paid, charge, 2 * Operator.PRICE).expect(200);
        operator.reportPayment(unpaid, tooLittle, 1).expect(422);
        String time = later.get("createdAt").asString();

        assertThat(found("search=" + paid.substring(0, 8).toUpperCase(Locale.ROOT)))
                .containsExactly(paid);
        assertThat(found("sale=" + sale + "&search=" + paid)).containsExactly(paid);
        assertThat(found("search=" + charge)).containsExactly(paid);
        assertThat(found("search=" + tooLittle)).containsExactly(unpaid);
        assertThat(found("search=" + paid.substring(0, 7))).isEmpty();
        assertThat(found("sku=" + sku + "&placedFrom=" + time)).containsExactly(unpaid);
        assertThat(found("sale=" + sale + "&placedBefore=" + time)).containsExactly(paid);
        assertThat(totals("sale=" + sale)).isEqualTo("2 5997");
        assertThat(totals("sku=" + sku + "&status=PAID&fulfilled=false")).isEqualTo("1 3998");
        assertThat(totals("sku=" + sku + "&status=REFUNDED")).isEqualTo("0 0");
        assertThat(buyer.http()
                        .get("/api/orders?status=PENDING_PAYMENT")
                        .expect(200)
                        .findValuesAsString("id"))
                .containsExactly(unpaid);
        JsonNode units = buyer.http()
                .get("/api/orders/units/" + sale.toUpperCase(Locale.ROOT))
                .expect(200);
        assertThat(units.get("ordered") + " " + units.get("unpaid")).isEqualTo("3 1");
    }

    @Test
    void anOrderShowsRefusedMoneyUntilAndAfterItIsReturnedAndWhetherItsRefundRestocked() {
        String order = place(operator.newProduct(1), 1);
        buyer.pay(order).expect(200);
        operator.reportPayment(order, unique("charge"), Operator.PRICE).expect(409, "ALREADY_PAID");
        JsonNode owed = buyer.lookUp(order).expect(200).at("/refusedPayments/0");
        assertThat(owed.get("amount").asLong()).isEqualTo(Operator.PRICE);
        assertThat(owed.has("returnedAt")).isFalse();

        operator.http()
                .post("/api/admin/refused-payments/" + owed.get("id") + "/return")
                .expect(200);
        operator.refund(order, false).expect(200);

        JsonNode read = operator.http().get("/api/admin/orders/" + order).expect(200);
        assertThat(read.at("/refusedPayments/0").has("returnedAt")).isTrue();
        assertThat(read.get("restocked").toString()).isEqualTo("false");
    }

    @Test
    void productsAreFoundByAnyPartOfANameTakenAsText() {
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 1);
        operator.newProduct(sale, 1);
        operator.http()
                .patch("/api/admin/products/" + sku, Map.of("name", "Été 100% (跑鞋😀) a.c"))
                .expect(200);

        for (String part : List.of("éTÉ", "0% (跑鞋😀", "A.C", sku.substring(3))) {
            assertThat(productsNamed(sale, part)).as(part).containsExactly(sku);
        }
        for (String pattern : List.of(".*", "1_0", "[", "\\")) {
            assertThat(productsNamed(sale, pattern)).as(pattern).isEmpty();
        }
    }

    @Test
    void theLogHasTheValuesThatAnEditAndAnImportReplaced() {
        String sku = operator.newProduct(3);
        String added = unique("sku");
        operator.http()
                .patch("/api/admin/products/" + sku, Map.of("price", 500, "imageUrl", "/a.svg"))
                .expect(200);
        operator.http()
                .withHeader("Content-Type", "text/csv")
                .post(
                        "/api/admin/product-imports?setTotals=true",
                        "SKU,名称,Price in USD,Total stock,Picture\n%s,,6,4,\n%s,Cap,1,2,/b.svg".formatted(sku, added))
                .expect(200);

        var log = operator.http()
                .get("/api/admin/catalog-changes")
                .expect(200)
                .get("items")
                .valueStream()
                .filter(entry -> entry.get("actor").asString().equals("operator"))
                .toList();
        assertThat(JsonMapper.shared().readTree(log.get(1).get("before").asString()))
                .isEqualTo(JsonMapper.shared().readTree("{\"price\":1999,\"imageUrl\":null}"));
        assertThat(operator.all(
                        "/api/admin/catalog-changes?partOf=" + log.get(0).get("id")))
                .map(part -> part.get("subject").asString()
                        + part.path("before").asString("")
                        + part.get("detail").asString())
                .containsExactlyInAnyOrder(
                        sku + "{\"price\":500,\"total\":3}{\"price\":600,\"total\":4}",
                        added + "{\"name\":\"Cap\",\"price\":100,\"total\":2,\"imageUrl\":\"/b.svg\"}");
    }

    @Test
    void aPlaceSaysWhatWasAskedForAndWhyItEnded() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        String sku = operator.newProduct(sale, 1);
        String room = "/api/waiting-room/" + sale;
        buyer.http().post(room, Buyer.line(sku, 3)).expect(200);
        awaitPlace(room, "ADMITTED  1 of 3");
        buyer.cancel(place(sku, 1)).expect(200);
        awaitPlace(room, "MISSED ORDER_CANCELLED 1 of 3");

        buyer.http().post(room, Buyer.line(sku, 1)).expect(200);
        awaitPlace(room, "ADMITTED  1 of 1");
        String order = place(sku, 1);
        buyer.pay(order).expect(200);
        operator.refund(order, true).expect(200);
        awaitPlace(room, "MISSED ORDER_REFUNDED 1 of 1");

        buyer.http().post(room, Buyer.line(sku, 1)).expect(200);
        operator.http()
                .patch("/api/admin/products/" + sku, Collections.singletonMap("sale", null))
                .expect(200);
        awaitPlace(room, "CLOSED PRODUCT_WITHDRAWN 1 of 1");
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("closesAt", "2020-01-01T00:00:00Z"))
                .expect(200);
        awaitPlace(room, "CLOSED SALE_CLOSED 1 of 1");
    }

    private void awaitPlace(String room, String expected) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            JsonNode place = buyer.http().get(room).expect(200);
            assertThat("%s %s %s of %s"
                            .formatted(
                                    place.get("state").asString(),
                                    place.path("reason").asString(""),
                                    place.get("quantity"),
                                    place.get("requested")))
                    .isEqualTo(expected);
        });
    }

    private String place(String sku, int quantity) {
        return buyer.buy(sku, quantity).expect(201).get("id").asString();
    }

    private List<String> found(String query) {
        return operator.all("/api/admin/orders?" + query).stream()
                .map(order -> order.get("id").asString())
                .toList();
    }

    private String totals(String query) {
        JsonNode totals =
                operator.http().get("/api/admin/order-totals?" + query).expect(200);
        return totals.get("count") + " " + totals.get("total");
    }

    private List<String> productsNamed(String sale, String part) {
        return operator.all("/api/admin/products?sale=" + sale + "&search=" + URLEncoder.encode(part, UTF_8)).stream()
                .map(product -> product.get("sku").asString())
                .toList();
    }
}
