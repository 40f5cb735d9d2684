package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.Buyer.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator.Stock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs docs/example against a shop that is not a sandbox. */
class GoingLiveIT extends BrowserTest {

    private static LiveShop live;

    private final Caller backEnd = new Caller(live.backEndUrl, Map.of());

    GoingLiveIT() {
        super(live.shop);
    }

    @BeforeAll
    static void goLive() throws IOException {
        live = new LiveShop();
        live.startTheExample();
    }

    @AfterAll
    static void closeDown() {
        if (live != null) {
            live.close();
        }
    }

    @Test
    void aBuyerSignsInAtTheProviderOrdersAndPaysAndTheWarehouseShips() throws IOException {
        String sku = operator.newProduct(5);
        Tab buyer = atProduct(sku).follow("Sign in to buy");

        assertThat(buyer.page().getByPlaceholder("Enter any login")).isVisible();
        assertThat(buyer.page().url()).startsWith(live.providerUrl);
        buyer.page().getByPlaceholder("Enter any login").fill("ada");
        buyer.page().getByPlaceholder("and password").fill("any");
        buyer.press("Sign-in").press("Continue").sees("Signed in as ada").isOn(sku);

        buyer.press("Buy now").isOn("reserved for you").follow("Pay $19.99").sees("19.99 USD is due");
        buyer.press("Pay").isOn("Paid");

        JsonNode order = operator.ordersOf(sku).get(0);
        String id = order.get("id").asString();
        awaitShipping(id);
        assertThat(order.get("buyerId").asString()).isEqualTo("ada");
        assertThat(live.backEndOutput())
                .contains("Charged 1999 as " + order.get("paymentReference").asString());
        assertThat(operator.stock(sku)).isEqualTo(new Stock(4, 0, 1));
        assertThat(operator.http()
                        .get("/api/admin/orders/" + id)
                        .expect(200)
                        .get("fulfilmentReference")
                        .asString())
                .isEqualTo("parcel-" + id);
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(historyOf(id))
                        .containsExactly(
                                "order.placed by buyer",
                                "order.extended by key:payments",
                                "order.paid by key:payments",
                                "order.fulfilled by key:fulfilment"));
    }

    @Test
    void theExamplesOwnSignInHandsABuyerToTheStorefront() {
        String sku = operator.newProduct(5);

        Tab buyer = newBrowser()
                .go(live.backEndUrl + "/sign-in")
                .fill("Name", "Grace \"李\"")
                .press("Sign in");

        buyer.sees("signs you in as Grace")
                .press("Yes, sign in")
                .sees("Signed in as Grace \"李\"")
                .go("/#/products/" + sku)
                .press("Buy now")
                .isOn("reserved for you");
    }

    @Test
    void aBuyerWhoTurnsBackAtTheProviderIsToldAndIsWhereTheyWere() {
        String sku = operator.newProduct(5);

        atProduct(sku)
                .follow("Sign in to buy")
                .follow("Cancel")
                .sees("Signing in did not work")
                .isOn(sku);
    }

    @Test
    void theExampleChargesOnceForTheOrdersOwnTotalAndReturnsOnlyToTheShop() throws IOException {
        var lookalikes = Map.of("total", "1", "orderId", "x\",\"type\":\"}]", "code", "NOT_PAID");
        var order = Map.of("lines", List.of(line(operator.newProduct(5), 3)), "metadata", lookalikes);
        String id = shop.client()
                .newBuyer()
                .order(order, "key")
                .expect(201)
                .get("id")
                .asString();
        String page = "/pay?orderId=" + id + "&returnUrl=" + shop.url() + ".other.example/";

        Answer paid = backEnd.post(page);

        assertThat(paid.header("Location")).isEqualTo(shop.url() + "/");
        assertThat(backEnd.post(page).text()).contains("Do not start another payment");
        assertThat(live.backEndOutput())
                .filteredOn(line -> line.startsWith("Charged 5997 "))
                .hasSize(1);
        awaitShipping(id);
    }

    @Test
    void theExampleRefusesAnEventThatTheShopDidNotSign() {
        Answer answer = backEnd.withHeader("webhook-id", "evt_1")
                .withHeader("webhook-timestamp", Long.toString(Instant.now().getEpochSecond()))
                .withHeader("webhook-signature", "v1," + "A".repeat(43) + "=")
                .post("/webhooks", Map.of("type", "order.paid", "data", Map.of("orderId", UUID.randomUUID())));

        assertThat(answer.status()).isEqualTo(401);
    }

    @Test
    void theSandboxsEndpointsAndSampleSaleDoNotExist() {
        String sale = operator.newSale(Map.of());
        Buyer buyer = shop.client().newBuyer();
        String order =
                buyer.buy(operator.newProduct(sale, 5), 1).expect(201).get("id").asString();

        shop.client().visitor().post("/api/guests").expect(404, "NOT_FOUND");
        buyer.pay(order).expect(404, "NOT_FOUND");
        operator.http()
                .post("/api/admin/crowds", Map.of("sale", sale, "buyers", 10))
                .expect(404, "NOT_FOUND");
        operator.http().get("/api/admin/crowds/" + UUID.randomUUID()).expect(404, "NOT_FOUND");
        shop.client().visitor().get("/api/sales/winter-drop").expect(404, "UNKNOWN_SALE");
    }

    private static void awaitShipping(String orderId) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(live.backEndOutput())
                        .anyMatch(line -> line.startsWith("Shipping parcel-" + orderId)));
    }

    private List<String> historyOf(String orderId) {
        return operator.http()
                .get("/api/admin/order-events?orderId=" + orderId)
                .expect(200)
                .get("items")
                .valueStream()
                .map(event -> event.get("type").asString() + " by "
                        + event.get("actor").asString())
                .toList();
    }
}
