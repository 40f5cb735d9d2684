package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.Buyer.line;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.Operator.Stock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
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
        signInAtProvider(buyer, "ada").isOn(sku);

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

        assertThat(paid.header("Location")).isEqualTo(shop.url() + "/#/orders/" + id);
        backEnd.post(page).expect(303);
        assertThat(backEnd.get(page).status()).as("the bill of a paid order").isEqualTo(303);
        assertThat(live.backEndOutput())
                .filteredOn(line -> line.startsWith("Charged 5997 "))
                .hasSize(1);
        awaitShipping(id);
    }

    @Test
    void afterASignOutTheNextPersonIsAskedWhoTheyAreAndSeesNothingOfTheLast() {
        String sku = operator.newProduct(5);
        Tab tab = signInAtProvider(atProduct(sku).follow("Sign in to buy"), "first")
                .press("Buy now")
                .isOn("reserved for you");
        String order = tab.page().url();
        tab.press("Sign out").sees("Be ready to buy").doesNotSee("not paid yet");
        for (String page : List.of(order, "/#/cart", "/#/queue/any", "/#/orders")) {
            tab.go(page).isOn("Sign in to see this");
        }

        signInAtProvider(tab.follow("Sign in"), "second");

        tab.isOn("No orders yet").doesNotSee("not paid yet");
    }

    @Test
    void theExampleChargesOnceThoughItsReportFailsAndTheBuyerReloads() throws IOException {
        Buyer buyer = shop.client().newBuyer();
        String order = idOf(buyer.buy(operator.newProduct(5), 4));
        live.failPaymentReports(true);
        try {
            backEnd.withTimeout(Duration.ofMinutes(1))
                    .post("/pay?orderId=" + order)
                    .expect(503);
            assertThat(backEnd.get("/pay?orderId=" + order).text()).contains("You have paid");
        } finally {
            live.failPaymentReports(false);
        }

        backEnd.post("/pay?orderId=" + order).expect(303);

        assertThat(live.backEndOutput())
                .filteredOn(line -> line.startsWith("Charged 7996 "))
                .hasSize(1);
        assertThat(buyer.lookUp(order).expect(200).get("status").asString()).isEqualTo("PAID");
    }

    @Test
    void theExampleMarksAChargeThatItVoidsAsReturned() throws IOException {
        Buyer buyer = shop.client().newBuyer();
        String order = idOf(buyer.buy(operator.newProduct(5), 5));
        live.failPaymentReports(true);
        var paying = CompletableFuture.supplyAsync(
                () -> backEnd.withTimeout(Duration.ofMinutes(1)).post("/pay?orderId=" + order));
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> live.backEndOutput().stream().anyMatch(line -> line.startsWith("Charged 9995 ")));
            operator.http().post("/api/admin/orders/" + order + "/cancel").expect(200);
        } finally {
            live.failPaymentReports(false);
        }

        paying.join().expect(303);

        JsonNode refused = buyer.lookUp(order).expect(200).at("/refusedPayments/0");
        assertThat(live.backEndOutput())
                .contains("Voided " + refused.get("reference").asString());
        assertThat(refused.has("returnedAt")).isTrue();
    }

    @Test
    void theExampleShipsOnceThoughAWebhookIsResent() throws Exception {
        String order = idOf(shop.client().newBuyer().buy(operator.newProduct(5), 1));
        operator.reportPayment(order, unique("charge"), Operator.PRICE).expect(200);
        awaitShipping(order);
        String body = "{\"type\":\"order.paid\",\"data\":{\"orderId\":\"%s\"}}".formatted(order);
        String time = Long.toString(Instant.now().getEpochSecond());

        backEnd.withHeader("webhook-id", "again")
                .withHeader("webhook-timestamp", time)
                .withHeader("webhook-signature", live.signature("again." + time + "." + body))
                .post("/webhooks", body)
                .expect(200);

        assertThat(live.backEndOutput())
                .filteredOn(line -> line.startsWith("Shipping parcel-" + order))
                .hasSize(1);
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
    void theLauncherDoesNotCallItASandbox() throws IOException {
        assertThat(shop.launcherOutput()).contains("with sandbox mode off").doesNotContain("in sandbox mode");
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

    private static Tab signInAtProvider(Tab tab, String name) {
        tab.page().getByPlaceholder("Enter any login").fill(name);
        tab.page().getByPlaceholder("and password").fill("any");
        return tab.press("Sign-in").press("Continue").sees("Signed in as " + name);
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
