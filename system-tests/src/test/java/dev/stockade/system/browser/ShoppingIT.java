package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.stockade.system.Operator.Stock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ShoppingIT extends BrowserTest {

    @Test
    void aGuestFillsACartOrdersAndPays() {
        String sku = operator.newProduct(5);
        Tab guest = atProduct(sku).press("Add to cart").follow("View cart").isOn("Your cart");

        guest.press("One more").sees("2 items").press("Place order").isOn("reserved for you");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(3, 2, 0));
        guest.press("Pay $39.98").isOn("Paid");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(3, 0, 2));

        guest.follow("My orders").isOn("My orders").sees(sku).follow("Cart").isOn("Your cart is empty");
    }

    @Test
    void ofTwoBrowsersRacingForTheLastUnitOneGetsItAndTheOtherIsToldWhy() {
        String sku = operator.newProduct(1);
        List<Tab> rivals = List.of(atProduct(sku), atProduct(sku));
        List<Route> atTheLine = new ArrayList<>();
        for (Tab rival : rivals) {
            rival.page().route("**/api/orders", atTheLine::add, new Page.RouteOptions().setTimes(1));
            rival.press("Buy now");
        }
        rivals.get(0).page().waitForCondition(() -> atTheLine.size() == 2);
        atTheLine.forEach(Route::resume);

        rivals.forEach(rival -> assertThat(rival.page().locator("body"))
                .containsText(Pattern.compile("reserved for you|not enough left|Every unit is reserved")));
        assertThat(rivals)
                .filteredOn(rival -> rival.page().url().contains("#/orders/"))
                .hasSize(1);
        assertThat(operator.ordersOf(sku)).hasSize(1);
    }

    @Test
    void stockMovesWhileOthersBuyAndCancel() {
        String sku = operator.newProduct(2);
        Tab watcher = atProduct(sku).sees("Only 2 left");
        // With the polling fallback cut off, only the stream can bring the news.
        watcher.page().route("**/api/products/*", Route::abort);

        Tab buyer = atProduct(sku).press("One more").press("Buy now").isOn("reserved for you");
        assertThat(watcher.button("All reserved")).isDisabled();

        buyer.press("Cancel order").confirm("Cancel order").isOn("Order cancelled");
        watcher.sees("Only 2 left");
    }

    @Test
    void aHoldRunsOutOnTheScreenAndTheUnitIsOnSaleAgain() {
        String sku = operator.newProduct(operator.newSale(Map.of("holdSeconds", 3)), 1);

        Tab guest = atProduct(sku).press("Buy now").isOn("The time to pay ran out");

        assertThat(guest.button("Pay $19.99")).hasCount(0);
        guest.follow(sku).sees("Only 1 left");
    }

    @Test
    void timersFollowTheServersClockNotTheDevices() {
        Instant now = Instant.now();
        String sale =
                operator.newSale(Map.of("opensAt", now.plus(Duration.ofHours(5)).toString()));
        String sku = operator.newProduct(sale, 1);
        Tab guest = newBrowser();
        guest.page().clock().setFixedTime(now.plus(Duration.ofDays(3)).toEpochMilli());

        guest.go("/#/products/" + sku);
        assertThat(guest.page().getByRole(AriaRole.TIMER)).hasText(Pattern.compile("Opens in\\s*04hours5\\dmin"));
        assertThat(guest.button("Opens soon")).isDisabled();

        operator.http()
                .patch(
                        "/api/admin/sales/" + sale,
                        Map.of("opensAt", Instant.now().plusSeconds(3).toString()))
                .expect(200);
        guest.press("Buy now").isOn("reserved for you");
        assertThat(guest.page().getByRole(AriaRole.TIMER)).hasText(Pattern.compile("Time to pay\\s*1[45]:\\d\\d"));
    }

    @Test
    void aPriceThatTheBuyerHasNotSeenIsNeverCharged() {
        String sku = operator.newProduct(5);
        Tab guest = newBrowser()
                .go("/#/products/" + sku)
                .press("Add to cart")
                .follow("View cart")
                .isOn("Your cart");

        edit(sku, Map.of("price", 2500));
        guest.press("Place order").sees("The price has changed").sees("$25.00");

        guest.follow(sku).isOn(sku).sees("Total $25.00");
        guest.page().route("**/api/orders", route -> {
            edit(sku, Map.of("price", 3000));
            route.resume();
        });
        guest.press("Buy now").sees("The price has changed").sees("$30.00");
        assertThat(operator.ordersOf(sku)).isEmpty();
    }

    @Test
    void aProductTakenOffSaleCanBeRemovedFromTheCart() {
        String sku = operator.newProduct(5);
        Tab guest = atProduct(sku).press("Add to cart").sees("is in your cart");
        edit(sku, Collections.singletonMap("sale", null));

        guest.go("/#/cart").sees("No longer on sale").press("Remove").isOn("Your cart is empty");
    }

    @Test
    void aChineseBrowserIsServedAndRefusedInChinese() {
        String sku = operator.newProduct(operator.newSale(Map.of("limitPerBuyer", 1)), 5);
        Tab guest = newBrowser(new NewContextOptions().setLocale("zh-CN")).go("/#/products/" + sku);

        guest.press("立即抢购").isOn("抢到了").follow(sku).press("立即抢购").sees("每人限购 1 件，您已下单 1 件");

        guest.press("English").sees("Buy now");
    }

    @Test
    void aLongSaleIsShownAPageAtATime() {
        String sale = operator.newSale(Map.of());
        for (int i = 0; i < 50; i++) {
            operator.newProduct(sale, 1);
        }
        Tab guest = newBrowser().go("/#/sales/" + sale);

        assertThat(guest.button("Buy now")).hasCount(48);
        guest.button("Show more").first().click();
        assertThat(guest.button("Buy now")).hasCount(50);
        assertThat(guest.page().locator("[aria-labelledby=products] .more")).hasCount(0);
    }

    @Test
    void pagesLeftBehindOrHiddenDoNotUseUpTheBrowsersSixConnections() {
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 1);
        Tab guest = newBrowser().go("/#/sales/" + sale);
        for (int i = 0; i < 6; i++) {
            guest.sees("Stock is live").follow(sku).isOn(sku).follow(sale);
            Tab hidden = anotherTab(guest).go("/#/sales/" + sale).sees("Stock is live");
            // Headless Chromium counts every tab as visible.
            hidden.page().evaluate("""
                    () => {
                      Object.defineProperty(document, 'hidden', { value: true });
                      document.dispatchEvent(new Event('visibilitychange'));
                    }""");
        }

        guest.press("Buy now").isOn("reserved for you");
    }
}
