package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SaleWatchingIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String sale = operator.newSale(Map.of());

    @Test
    void theReportAddsUpASalesProductsAndCountsEachOrderOnce() {
        assertThat(report().get("total").asLong()).isZero();
        assertThat(report().get("orders")).isEmpty();
        String cap = operator.newProduct(sale, 10);
        String bag = operator.newProduct(sale, 5);
        Buyer buyer = client.newBuyer();
        var both = Map.of("lines", List.of(Buyer.line(cap, 2), Buyer.line(bag, 1)));
        buyer.pay(buyer.order(both, "both").expect(201).get("id").asString()).expect(200);
        String refunded = buyer.buy(bag, 1).expect(201).get("id").asString();
        buyer.pay(refunded).expect(200);
        operator.refund(refunded, true).expect(200);
        buyer.buy(cap, 4).expect(201);
        buyer.buy(operator.newProduct(1), 1).expect(201);

        JsonNode report = report();

        assertThat(Stream.of("total", "available", "held", "sold", "revenue")
                        .map(name -> report.get(name).asLong()))
                .containsExactly(15L, 8L, 4L, 3L, 3 * Operator.PRICE);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(report().get("orders")
                                .valueStream()
                                .mapToInt(bucket -> bucket.get("count").asInt())
                                .sum())
                        .isEqualTo(3));
        operator.http().get("/api/admin/sales/" + unique("none") + "/report").expect(404, "UNKNOWN_SALE");
    }

    @Test
    void aCrowdBuysExactlyTheStock() {
        String sku = operator.newProduct(sale, 20);
        String spared = operator.newProduct(sale, 20);

        JsonNode crowd = outcomeOf(Map.of("sale", sale, "sku", sku, "buyers", 100));

        assertThat(crowd.get("placed").asInt()).isEqualTo(20);
        assertThat(crowd.get("refused")).hasToString("{\"SOLD_OUT\":80}");
        assertThat(operator.ordersOf(sku).stream()
                        .map(order -> order.get("buyerId"))
                        .distinct())
                .hasSize(20);
        assertThat(operator.stock(spared).held()).isZero();
    }

    @Test
    void aCrowdWithNoSkuSpreadsOverTheSale() {
        var skus = List.of(operator.newProduct(sale, 9), operator.newProduct(sale, 9));

        outcomeOf(Map.of("sale", sale, "buyers", 6));

        assertThat(skus).map(sku -> operator.stock(sku).held()).containsExactly(3L, 3L);
    }

    @Test
    void aCrowdNeedsSomethingToBuyAndABoundedSize() {
        send(Map.of("sale", sale, "buyers", 1)).expect(400, "INVALID_REQUEST");
        send(Map.of("sale", "winter-drop", "buyers", 5001)).expect(400, "INVALID_REQUEST");
        send(Map.of("sale", unique("none"), "buyers", 1)).expect(404, "UNKNOWN_SALE");
        send(Map.of("sale", sale, "sku", operator.newProduct(1), "buyers", 1)).expect(404, "UNKNOWN_PRODUCT");
        operator.http().get("/api/admin/crowds/none").expect(404, "NOT_FOUND");
    }

    private JsonNode report() {
        return operator.http().get("/api/admin/sales/" + sale + "/report").expect(200);
    }

    private Answer send(Map<String, ?> crowd) {
        return operator.http().post("/api/admin/crowds", crowd);
    }

    private JsonNode outcomeOf(Map<String, ?> crowd) {
        String path = "/api/admin/crowds/" + send(crowd).expect(202).get("id").asString();
        return await().atMost(Duration.ofMinutes(3))
                .until(
                        () -> operator.http().get(path).expect(200),
                        now -> now.get("done").asBoolean());
    }
}
