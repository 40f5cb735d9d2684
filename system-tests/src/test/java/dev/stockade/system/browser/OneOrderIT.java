package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever happens between the click and the answer, one wish is one order. */
class OneOrderIT extends BrowserTest {
    private final List<String> keys = new ArrayList<>();
    private Consumer<Route> network = Route::resume;
    private String sku;
    private Tab guest;

    @BeforeEach
    void openAProduct() {
        sku = operator.newProduct(5);
        guest = atProduct(sku);
        guest.page().context().route("**/api/orders", route -> {
            keys.add(route.request().headers().get("idempotency-key"));
            network.accept(route);
        });
    }

    @Test
    void aDoubleClick() {
        guest.button("Buy now").dblclick();

        assertOneOrderShownIn(guest);
    }

    @Test
    void aDoubleClickWhoseSecondHalfLandsOnThePayButtonDoesNotPay() {
        guest.press("Buy now").button("Pay $19.99").hover();
        guest.page().mouse().down(new Mouse.DownOptions().setClickCount(2));
        guest.page().mouse().up(new Mouse.UpOptions().setClickCount(2));

        guest.press("Cancel order").confirm("Cancel order").isOn("Order cancelled");
    }

    @Test
    void anAnswerLostOnTheWayBack() {
        orderAndLoseTheAnswers();
        network = Route::resume;

        assertOneOrderShownIn(guest);
    }

    @Test
    void aReloadBeforeTheAnswer() {
        orderAndLoseTheAnswers();
        guest.page().reload();
        guest.sees("Still confirming your order");
        network = Route::resume;

        assertOneOrderShownIn(guest);
    }

    @Test
    void aClickInASecondTab() {
        Tab second = anotherTab(guest).go("/#/products/" + sku);
        orderAndLoseTheAnswers();
        second.press("Buy now").sees("Still confirming your order");
        network = Route::resume;

        assertOneOrderShownIn(second);
        assertOneOrderShownIn(guest);
    }

    @Test
    void aRateLimitAfterALostAnswerIsWaitedOutAndNotTakenForARefusal() {
        orderAndLoseTheAnswers();
        List<Long> sentAt = new ArrayList<>();
        network = route -> {
            sentAt.add(System.nanoTime());
            if (sentAt.size() > 1) {
                route.resume();
                return;
            }
            route.fulfill(new Route.FulfillOptions()
                    .setStatus(429)
                    .setHeaders(Map.of("Retry-After", "3"))
                    .setBody("{\"code\": \"RATE_LIMITED\"}"));
        };

        assertOneOrderShownIn(guest);
        assertThat(Duration.ofNanos(sentAt.get(1) - sentAt.get(0))).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
    }

    @Test
    void anOrderThatNeverArrivedIsNotPlacedAnHourLaterWithoutAsking() {
        network = Route::abort;
        guest.press("Buy now").sees("Still confirming your order");
        guest.page().navigate("/favicon.svg");
        guest.page().evaluate("""
                () => {
                  const slot = Object.keys(localStorage).find((name) => name.startsWith('stockade.checkout.'));
                  const attempt = JSON.parse(localStorage[slot]);
                  localStorage[slot] = JSON.stringify({ ...attempt, askedAt: attempt.askedAt - 3_600_000 });
                }""");
        network = Route::resume;

        guest.go("/#/products/" + sku).sees("We could not confirm your last order");
        assertThat(operator.ordersOf(sku)).isEmpty();

        assertOneOrderShownIn(guest.press("Finish that order"));
    }

    @Test
    void butASecondWishIsASecondOrder() {
        guest.press("Buy now")
                .isOn("reserved for you")
                .follow(sku)
                .press("Buy now")
                .isOn("reserved for you");

        assertThat(operator.ordersOf(sku)).hasSize(2);
    }

    private void orderAndLoseTheAnswers() {
        network = route -> {
            route.fetch();
            route.abort();
        };
        guest.press("Buy now").sees("Still confirming your order");
        assertThat(guest.button("Buy now")).isDisabled();
    }

    private void assertOneOrderShownIn(Tab tab) {
        tab.isOn("reserved for you");
        var orders = operator.ordersOf(sku);
        assertThat(orders).hasSize(1);
        tab.sees(orders.get(0).get("id").asString());
        assertThat(keys).containsOnly(keys.get(0));
    }
}
