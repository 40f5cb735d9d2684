package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The seed decides each click and what becomes of each call. How those fall together in time is left to chance. */
class RandomClicksIT extends BrowserTest {

    private static final int STEPS = 100;
    private static final Map<String, String> WORDS =
            Map.of("PENDING_PAYMENT", "Awaiting payment", "PAID", "Paid", "CANCELLED", "Cancelled");

    private final Buyer buyer = shop.client().newBuyer();

    @ParameterizedTest
    @ValueSource(ints = {7, 2027})
    void afterwardsThePageAgreesWithTheShopAndEveryOrderWasShown(int seed) {
        String sale = operator.newSale(Map.of("maxUnpaidOrders", 100));
        for (int units : List.of(2, 50, 50)) {
            operator.newProduct(sale, units);
        }
        Tab tab = signedInAs(buyer, "/sales/" + sale);
        tab.page().addInitScript(Network.script("random-clicks.js"));
        tab.page().evaluate("seed => localStorage.setItem('test.seed', seed)", seed);
        tab.reload().isOn(sale).with(Network.ERRATIC);

        List<String> clicked = clickAbout(tab, new Random(seed), "#/sales/" + sale);

        tab.with(Network.GOOD).page().keyboard().press("Escape");
        tab.page()
                .waitForFunction(
                        "() => !changesInFlight && !document.querySelector('.spinner') && (sessionStorage['stockade.outbox.cart'] ?? '[]') === '[]'");
        var orders = operator.all("/api/admin/orders?buyerId=" + buyer.id());
        assertThat(orders).as("orders, after %s", clicked).isNotEmpty().hasSizeLessThanOrEqualTo((int) clicked.stream()
                .filter(words -> words.matches("Buy now|Place order"))
                .count());
        assertThat((String) tab.page().evaluate("noted('test.orders').join()"))
                .contains(
                        orders.stream().map(order -> order.get("id").asString()).toList());
        assertAgrees(tab, orders);
    }

    private static List<String> clickAbout(Tab tab, Random random, String home) {
        var clicked = new ArrayList<String>();
        for (int step = 1; step <= STEPS; step++) {
            if (step % 50 == 25) {
                tab.page().waitForFunction("() => drawn()");
                tab.reload();
            }
            tab.page().locator("h1").waitFor();
            clicked.add((String)
                    tab.page().evaluate("move => clickOne(move)", Map.of("choice", random.nextDouble(), "home", home)));
            // A buyer's own pace, not a wait for anything.
            tab.page().waitForTimeout(random.nextInt(200));
        }
        return clicked;
    }

    /** With no reload, so that whatever the page has kept is put to the test. */
    private void assertAgrees(Tab tab, List<JsonNode> orders) {
        await().pollInSameThread().atMost(Duration.ofSeconds(40)).untilAsserted(() -> {
            int units = buyer.unitsInCart();
            assertThat(String.join("", tab.page().locator("header .count").allTextContents()))
                    .isEqualTo(units == 0 ? "" : Integer.toString(units));
        });
        tab.follow("Cart").isOn("cart");
        assertThat(tab.page().locator(".cart output"))
                .hasText(buyer.cart().expect(200).findValuesAsString("quantity").toArray(String[]::new));
        boolean unpaid =
                orders.stream().anyMatch(order -> order.get("status").asString().equals("PENDING_PAYMENT"));
        assertThat(tab.page().locator(".unpaid")).hasCount(unpaid ? 1 : 0);
        tab.follow("My orders");
        assertThat(tab.page().locator(".line .badge"))
                .hasText(orders.stream()
                        .map(order -> WORDS.get(order.get("status").asString()))
                        .toArray(String[]::new));
    }
}
