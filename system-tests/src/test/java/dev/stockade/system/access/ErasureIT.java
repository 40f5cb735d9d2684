package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ErasureIT {
    private final RunningShop shop = RunningShop.shared();
    private final ShopClient client = shop.client();
    private final Operator operator = client.operator();
    private final String name = unique("person");
    private final String email = name + "@example.com";
    private final Buyer buyer = client.signInByEmail(email);
    private final String sale = operator.newSale(Map.of("ships", true));
    private final String sku = operator.newProduct(sale, 5);

    @Test
    void nothingNamesThePersonAndTheBooksAreAsTheyWere() throws SQLException {
        operator.shipToTheUsualPlaces();
        String id = buyer.order(Map.of("lines", List.of(Buyer.line(sku, 2)), "metadata", Map.of("for", name)), "key")
                .expect(201)
                .get("id")
                .asString();
        assertThat(erase().expect(409, "IN_USE").get("detail").asString()).contains(id, "paid");
        buyer.address(id, Buyer.addressIn("US", name, email)).expect(200);
        buyer.pay(id).expect(200);
        assertThat(erase().expect(409, "IN_USE").get("detail").asString()).contains(id, "shipped");
        operator.http()
                .withKey("key")
                .post("/api/admin/orders/" + id + "/refunds", Map.of("amount", 100, "reason", name + " rang"))
                .expect(200);
        operator.http()
                .post(
                        "/api/admin/orders/" + id + "/fulfilment",
                        Map.of("reference", "parcel", "trackingUrl", "https://track.example/" + name))
                .expect(200);
        String queued = operator.newSale(Map.of("paused", true, "waitingRoom", Map.of("turnSeconds", 60)));
        buyer.http()
                .post("/api/waiting-room/" + queued, Buyer.line(operator.newProduct(queued, 1), 1))
                .expect(200);
        operator.addCode(queued, "vip", 1);
        buyer.redeem(queued, "wrong").expect(403);
        buyer.redeem(queued, "vip").expect(200);
        var removal = Operator.bulk(queued, List.of(buyer), "remove");
        removal.put("reason", name + " has ten accounts");
        operator.resultsOf(operator.startBulk(removal, queued));
        operator.http()
                .post("/api/admin/sales/" + queued + "/entrants/restorations", Map.of("buyerId", buyer.id()))
                .expect(204);
        buyer.addToCart(sku, 1).expect(200);
        client.askForCode(email);
        operator.http()
                .post("/api/admin/blocked-buyers", Map.of("buyerId", buyer.id(), "reason", name + " resells"))
                .expect(200);
        String person = name + "|" + buyer.id();
        await().untilAsserted(() -> assertThat(shop.tablesThatHold(person))
                .contains(
                        "orders.mail",
                        "inventory.hold",
                        "inventory.blocked_buyer",
                        "inventory.member",
                        "inventory.wrong_code",
                        "orders.bulk_buyer",
                        "orders.bulk_action"));

        assertThat(erase().expect(200).get("orders").asInt()).isOne();

        await().untilAsserted(() -> assertThat(shop.tablesThatHold(person)).isEmpty());
        try (var connection = shop.database().connect();
                var rows = connection
                        .createStatement()
                        .executeQuery("select address_key from orders.orders where id = '" + id + "'")) {
            assertThat(rows.next() && rows.getString(1) == null)
                    .as("the address's digest is gone")
                    .isTrue();
        }
        JsonNode order = operator.order(id);
        assertThat(order.get("total") + " " + order.get("refunded")).isEqualTo("4498 100");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(3, 0, 2));
        assertThat(operator.auditFindings(sku)).isEmpty();
        assertThat(erase().expect(200).get("orders").asInt()).isZero();

        Buyer again = client.signInByEmail(email);
        again.cart().expect(403, "FORBIDDEN");
        operator.http()
                .post(
                        "/api/admin/blocked-buyers/removals",
                        Map.of("buyerId", order.get("buyerId").asString()))
                .expect(204);
        assertThat(again.unitsInCart()).isZero();
        assertThat(again.http().get("/api/orders").expect(200).get("items")).isEmpty();
    }

    private Answer erase() {
        return operator.http().post("/api/admin/erasures", Map.of("buyerId", buyer.id()));
    }
}
