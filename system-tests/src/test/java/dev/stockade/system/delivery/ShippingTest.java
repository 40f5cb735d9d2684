package dev.stockade.system.delivery;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** A sale that ships, with one shoe in two sizes, and a buyer. */
abstract class ShippingTest {
    final RunningShop shop;
    final Operator operator;
    final Buyer buyer;
    final String email = unique("ann") + "@example.com";
    final String sale;
    final String nine;
    final String ten;

    ShippingTest(RunningShop shop) {
        this.shop = shop;
        operator = shop.client().operator();
        operator.shipToTheUsualPlaces();
        buyer = shop.client().newBuyer();
        sale = operator.newSale(Map.of("ships", true));
        String listing = operator.newListing(sale, 5, "9", "10");
        nine = listing + "-9";
        ten = listing + "-10";
    }

    Map<String, String> in(String region) {
        return Buyer.addressIn(region, "Zoë Buyer", email);
    }

    String held(int quantity) {
        return buyer.buy(nine, quantity).expect(201).get("id").asString();
    }

    String addressed(int quantity) {
        String order = held(quantity);
        buyer.address(order, in("US-CA")).expect(200);
        return order;
    }

    List<String> typesOf(String order) {
        return operator.eventsOf(order).stream()
                .map(event -> event.get("type").asString().substring("order.".length()))
                .toList();
    }

    static String toShip(JsonNode order) {
        return order.get("toShip")
                .valueStream()
                .map(item ->
                        item.get("quantity") + "×" + item.get("sku").asString().replaceAll(".*-", ""))
                .collect(Collectors.joining(" "));
    }

    long revenue() {
        return operator.http()
                .get("/api/admin/sales/" + sale + "/report")
                .expect(200)
                .get("revenue")
                .asLong();
    }

    Caller keyFor(String scope) {
        return shop.client()
                .visitor()
                .withToken(operator.http()
                        .post("/api/admin/keys", Map.of("name", unique(scope), "scopes", List.of(scope)))
                        .expect(201)
                        .get("token")
                        .asString());
    }

    @AfterEach
    void theBooksAgree() {
        assertThat(operator.auditFindings(nine)).isEmpty();
        assertThat(operator.auditFindings(ten)).isEmpty();
    }
}
