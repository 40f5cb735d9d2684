package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Orders that were stored under several spellings of an address, as a gateway finds them when its buyer claim is {@code email}. */
class SpellingsIT {
    private record BuyerSpelling(String buyerId, boolean split) {}

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();
    private final String lower = unique("ada") + "@shop.example";
    private final String capital = lower.replaceFirst("ada", "Ada");
    private final String upper = lower.toUpperCase(Locale.ROOT);

    @Test
    void someoneNewGetsLowerCaseAndOnlyAsciiIsFolded() {
        assertThat(idsOf(capital, upper, "\u212AIM@shop.example"))
                .containsExactly(lower, lower, "\u212Aim@shop.example");
    }

    @Test
    void aPersonKeepsTheSpellingOfTheirFirstOrderWithAllTheirOrdersAndOneLimit() throws SQLException {
        String sku = operator.newProduct(operator.newSale(Map.of("limitPerBuyer", 3)), 9);
        Buyer first = shop.client().signIn(capital);
        String room =
                operator.newSale(Map.of("opensAt", "2040-01-01T00:00:00Z", "waitingRoom", Map.of("turnSeconds", 60)));
        String queuedFor = operator.newProduct(room, 1);
        Stream.of(upper, lower)
                .forEach(id -> shop.client().signIn(id).join(room, queuedFor).expect(200));
        var orders = Stream.of(first, shop.client().signIn(upper), shop.client().signIn(lower))
                .map(buyer -> buyer.buy(sku, 1, "key").expect(201).get("id").asString())
                .toList();

        assertThat(ask("", lower)).containsExactly(new BuyerSpelling(capital, true));
        assertThat(idsOf(lower, upper)).containsExactly(capital, capital);
        assertThat(ask("", upper)).containsExactly(new BuyerSpelling(capital, false));

        assertThat(first.http().get("/api/orders").expect(200).get("items").findValuesAsString("id"))
                .containsExactlyInAnyOrderElementsOf(orders);
        assertThat(first.buy(sku, 1, "key").json().get("id").asString()).isEqualTo(orders.get(0));
        await("the place to be theirs")
                .until(() -> first.http().get("/api/waiting-room/" + room).status() == 200);
        first.buy(sku, 1).expect(409, "LIMIT_EXCEEDED");
        first.cancel(orders.get(1)).expect(200);
        first.buy(sku, 1).expect(201);
        assertThat(operator.auditFindings(sku)).isEmpty();
        assertThat(shop.tablesThatHold("(?c)" + upper + "|" + lower)).isEmpty();
    }

    @Test
    void aBlockOfAnySpellingHoldsForThePerson() {
        shop.client().signIn(lower).buy(operator.newProduct(1), 1).expect(201);
        operator.http().post("/api/admin/blocked-buyers", Map.of("buyerId", upper, "reason", "Reseller"));

        assertThat(idsOf(lower)).containsExactly(upper);
    }

    private List<String> idsOf(String... addresses) {
        return ask("/merges", addresses).stream().map(BuyerSpelling::buyerId).toList();
    }

    private List<BuyerSpelling> ask(String path, String... addresses) {
        return shop.internal(shop.processes("order-service").get(0))
                .post("/internal/buyer-spellings" + path, List.of(addresses))
                .expect(200)
                .valueStream()
                .map(each -> new BuyerSpelling(
                        each.get("buyerId").asString(), each.get("split").asBoolean()))
                .toList();
    }
}
