package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitingRoomIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String sale = operator.newSale(Map.of("limitPerBuyer", 1, "waitingRoom", Map.of("turnSeconds", 600)));
    private final String room = "/api/waiting-room/" + sale;
    private final String sku = operator.newProduct(sale, 1);

    @Test
    void aLineOfThreeForOneUnit() {
        Buyer first = client.newBuyer();
        Buyer second = client.newBuyer();
        Buyer third = client.newBuyer();
        first.http().get(room).expect(404, "NOT_FOUND");
        join(first, sku).expect(200);
        awaitState(first, "ADMITTED");
        assertThat(join(second, sku).expect(200).get("position").asInt()).isEqualTo(1);
        assertThat(join(third, sku).expect(200).get("position").asInt()).isEqualTo(2);
        second.buy(sku, 1).expect(403, "NOT_ADMITTED");

        first.cancel(first.buy(sku, 1).expect(201).get("id").asString()).expect(200);
        awaitState(first, "MISSED");
        awaitState(second, "ADMITTED");
        second.pay(second.buy(sku, 1).expect(201).get("id").asString()).expect(200);
        awaitState(second, "ORDERED");
        awaitState(third, "SOLD_OUT");
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    @Test
    void aBlockTakesATurnAwayAndItsRemovalGivesTheRankBack() {
        var buyers = Stream.generate(client::newBuyer).limit(3).toList();
        buyers.forEach(buyer -> join(buyer, sku).expect(200));
        awaitState(buyers.get(0), "ADMITTED");

        operator.http()
                .post(
                        "/api/admin/blocked-buyers",
                        Map.of("buyerId", buyers.get(0).id(), "reason", "A slip"))
                .expect(200);
        awaitState(buyers.get(1), "ADMITTED");
        operator.http()
                .post(
                        "/api/admin/blocked-buyers/removals",
                        Map.of("buyerId", buyers.get(0).id()))
                .expect(204);

        await().untilAsserted(() -> assertThat(buyers.get(0)
                        .http()
                        .get(room)
                        .expect(200)
                        .path("position")
                        .asInt(0))
                .isOne());
    }

    @Test
    void whatCannotBeJoinedSaysWhy() {
        Buyer buyer = client.newBuyer();
        join(buyer, "none").expect(404, "UNKNOWN_PRODUCT");
        buyer.http().post(room, Buyer.line(sku, 2)).expect(409, "LIMIT_EXCEEDED");
        buyer.http().post(room, Buyer.line(sku, 0)).expect(400, "INVALID_REQUEST");
        buyer.http().post(room, List.of()).expect(400, "INVALID_REQUEST");
        buyer.http().get("/api/waiting-room/none").expect(404, "UNKNOWN_SALE");
        buyer.http().get("/api/waiting-room/" + operator.newSale(Map.of())).expect(404, "NOT_FOUND");
        client.visitor().get(room).expect(401, "UNAUTHENTICATED");
    }

    private Answer join(Buyer buyer, String product) {
        return buyer.http().post(room, Buyer.line(product, 1));
    }

    private void awaitState(Buyer buyer, String state) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(
                                buyer.http().get(room).expect(200).get("state").asString())
                        .isEqualTo(state));
    }
}
