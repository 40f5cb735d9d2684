package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.ReadyShop;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LookalikesIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String sale = operator.newSale(
            Map.of("opensAt", "2040-01-01T00:00:00Z", "waitingRoom", Map.of("turnSeconds", 60), "limitPerBuyer", 1));
    private final String sku = operator.newProduct(sale, 5);
    private final String name = unique("ann").replace("-", "");

    @Test
    void twoSpellingsOfAGmailAddressAreOneEntrantWhoIsWrittenToAsTheyTyped() {
        String dotted = "a." + name + "+2@gmail.com";
        Buyer first = client.signInByEmail(dotted);
        Buyer second = client.signInByEmail("a" + name + "@gmail.com");
        first.join(sale, sku).expect(200);
        second.join(sale, sku).expect(200);

        assertThat(operator.all("/api/admin/sales/" + sale + "/entrants")).hasSize(1);
        assertThat(client.latestMailTo(dotted)).contains(dotted);
    }

    @Test
    void entrantsAreListedFoundAndExportedWithNoRank() {
        Buyer ann = client.signInByEmail(name + "@example.com");
        Stream.of(ann, client.signIn("=1+" + name))
                .forEach(buyer -> buyer.join(sale, sku).expect(200));
        String url = "/api/admin/sales/" + sale + "/entrants";

        assertThat(operator.all(url + "?search=" + name.toUpperCase(Locale.ROOT) + "@example.com"))
                .map(entrant -> entrant.get("buyerId").asString())
                .containsExactly(ann.id());
        assertThat(operator.http()
                        .withHeader("Accept", "text/csv")
                        .get(url)
                        .text()
                        .lines()
                        .skip(1))
                .map(row -> row.replaceFirst(",[^,]*$", ""))
                .containsExactly(
                        "'=1+" + name + ",," + sku + ",1,WAITING,false,false",
                        ann.id() + "," + name + "@example.com," + sku + ",1,WAITING,false,false");
    }

    @Test
    void beforeTheDrawEntrantsAreGroupedByMailboxAndByWhereEarlierOrdersWent() {
        var mailbox = List.of(
                client.signInByEmail(name + "@example.com"),
                client.signInByEmail(name + "+1@example.com"),
                client.signIn(name + "+2@Example.com"));
        var house = List.of(shippedTo("12 Rue d’Été, Apt. 4", "", "Ann"), shippedTo("12 RUE D ETE", "apt4", "Bob"));
        var unlike = List.of(
                shippedTo("朝阳路 1 号", "", "Ann"),
                shippedTo("长安街 1 号", "", "Ann"),
                client.signInByEmail("a." + name.substring(1) + "@example.com"));
        client.signInByEmail(name + "+never-joins@example.com");
        Stream.of(mailbox, house, unlike)
                .flatMap(List::stream)
                .forEach(buyer -> buyer.join(sale, sku).expect(200));

        assertThat(groupsOf(operator, sale)).containsExactly(group("mailbox", mailbox), group("address", house));
        assertThat(mailbox.get(0).placeIn(sale).get("state").asString()).isEqualTo("WAITING");
    }

    @Test
    void buyersAreGroupedByCardAndRefundedToItAndErasureForgetsIt() throws SQLException {
        ReadyShop ready = ReadyShop.shared();
        Operator merchant = ready.shop().client().operator();
        String open = merchant.newSale(Map.of());
        String product = merchant.newProduct(open, 9);
        var buyers = Crowd.of(3, n -> {
            Buyer buyer = ready.shop().client().newBuyer();
            String page = buyer.paymentPage(
                    buyer.buy(product, 1).expect(201).get("id").asString());
            ready.stripe().state.pay(page.substring(page.lastIndexOf('/') + 1), n < 2 ? name : "another" + name);
            return buyer;
        });
        await().atMost(Duration.ofSeconds(30))
                .until(() -> merchant.ordersOf(product).stream().allMatch(order -> order.has("paidAt")));
        assertThat(groupsOf(merchant, open)).containsExactly(group("card", buyers.subList(0, 2)));

        var results = merchant.resultsOf(merchant.startBulk(Operator.bulk(open, buyers.subList(0, 2), "refund"), name));
        assertThat(results).allMatch(result -> result.get("refunded").asInt() == 1);
        String order = merchant.all("/api/admin/orders?buyerId=" + buyers.get(0).id())
                .get(0)
                .get("id")
                .asString();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(ready.stripe().state.moneyOf(order).refunded())
                                .isEqualTo(Operator.PRICE));

        for (Buyer buyer : buyers) {
            merchant.http()
                    .post("/api/admin/erasures", Map.of("buyerId", buyer.id()))
                    .expect(200);
        }
        assertThat(ready.shop().tablesThatHold(name)).isEmpty();
    }

    @Test
    void theLargestGroupsOfTheLongestIdsComeInPagesThatLeaveNobodyOut() throws SQLException {
        RunningShop.shared().database().execute("""
                insert into inventory.place (sale_key, buyer_id, product_key, quantity, rank, state)
                select '%s', concat(n %% 2, '+', repeat('中', 230), n, '@example.com'), '%s', 1, n, 'MISSED' from generate_series(1, 5200) n
                """.formatted(sale, sku));

        var parts = operator.all("/api/admin/sales/" + sale + "/lookalikes");

        assertThat(parts).hasSize(6).allMatch(part -> part.get("size").asInt() == 2_600);
        assertThat(parts.stream()
                        .flatMap(part -> part.get("buyerIds").valueStream())
                        .distinct())
                .hasSize(5_200);
    }

    private Buyer shippedTo(String line1, String line2, String recipient) {
        operator.shipToTheUsualPlaces();
        Buyer buyer = client.newBuyer();
        var address = new HashMap<>(Buyer.addressIn("US", recipient, buyer.id() + "@example.com"));
        address.putAll(Map.of("line1", line1, "line2", line2));
        String earlier = operator.newProduct(operator.newSale(Map.of("ships", true)), 1);
        buyer.address(buyer.buy(earlier, 1).expect(201).get("id").asString(), address)
                .expect(200);
        return buyer;
    }

    private static List<String> groupsOf(Operator operator, String sale) {
        return operator.all("/api/admin/sales/" + sale + "/lookalikes").stream()
                .map(group -> group.get("reason").asString()
                        + group.get("buyerIds")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList())
                .toList();
    }

    private static String group(String reason, List<Buyer> buyers) {
        return reason + buyers.stream().map(Buyer::id).sorted().toList();
    }
}
