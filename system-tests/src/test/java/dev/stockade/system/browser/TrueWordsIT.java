package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the storefront says follows from how things stand. */
class TrueWordsIT extends BrowserTest {

    private final Buyer buyer = shop.client().newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 10);

    @Test
    void anOrderIsShownFromItsAnswerAndThenOnEveryPageThoughTheNetworkHasGone() {
        Tab tab = signedInAs(buyer, "/products/" + sku).isOn(sku).with(Network.DOWN_AFTER_ONE_CHANGE);

        tab.press("Buy now").isOn("reserved for you").sees("Reconnecting");

        tab.back()
                .sees("Your order for " + sku + " is not paid yet")
                .reload()
                .sees("is not paid yet. It is held until");
        tab.with(Network.GOOD)
                .isOn(sku)
                .follow("Go to payment")
                .press("Pay $19.99")
                .isOn("Paid")
                .back()
                .isOn(sku)
                .doesNotSee("not paid yet");
    }

    @Test
    void moneyThatCameTooLateIsOwedOnBothSidesUntilItIsReturned() {
        String order = idOf(buyer.buy(sku, 1));
        Tab tab = signedInAs(buyer, "/orders/" + order)
                .press("Cancel order")
                .confirm("Cancel order")
                .sees("No payment was received");

        operator.reportPayment(order, unique("charge"), Operator.PRICE).expect(409, "ORDER_CLOSED");

        tab.sees("A payment of $19.99 arrived after this order had closed. The shop owes it back")
                .doesNotSee("No payment");
        Tab console = atConsole("#/orders/" + order).sees("It is owed back to the buyer");
        JsonNode owed =
                operator.all("/api/admin/refused-payments?orderId=" + order).get(0);
        operator.http()
                .post("/api/admin/refused-payments/" + owed.get("id") + "/return")
                .expect(200);
        console.sees("It was returned on");
        tab.reload().sees("The shop returned it on");
    }

    @Test
    void everyTapInASlowCartCounts() {
        String other = operator.newProduct(sale, 10);
        buyer.addToCart(sku, 1).expect(200);
        buyer.addToCart(other, 1).expect(200);
        Tab tab = signedInAs(buyer, "/cart").isOn("Your cart").with(Network.SLOW);

        line(tab, sku).getByLabel("One more").click(new Locator.ClickOptions().setClickCount(4));
        line(tab, other).getByText("Remove").click();

        tab.sees("5 items").with(Network.GOOD).sees("Place order");
        assertThat(buyer.cart().expect(200).findValuesAsString("quantity")).containsExactly("5");
        tab.press("Undo").sees("6 items").sees("Place order");
        assertThat(buyer.cart().expect(200).get("lines")).hasSize(2);
    }

    @Test
    void aFingersDoubleTapIsOneTapAndAddingKeepsTheKeyboardsFocus() {
        Tab phone = newBrowser(new NewContextOptions()
                        .setLocale("en-US")
                        .setHasTouch(true)
                        .setViewportSize(360, 800))
                .go("/#/sales/" + sale);
        phone.button("Add to cart")
                .evaluate(
                        "button => [0, 1].forEach(() => button.dispatchEvent(new PointerEvent('click', { pointerType: 'touch', detail: 1 })))");
        phone.sees("is in your cart.");

        phone.button("Add to cart").press("Enter");

        phone.sees("2 in all");
        assertThat(phone.button("Add to cart")).isFocused();
        // This fails if the message lies over the link.
        phone.page().evaluate("scrollTo(0, 0)");
        phone.page().locator("header a[href='#/cart']").click(new Locator.ClickOptions().setTimeout(2000));
        phone.sees("2 items");
    }

    @Test
    void addingAgainAfterALostAnswerIsANewWish() {
        Tab tab = signedInAs(buyer, "/products/" + sku).isOn(sku).with(Network.LOSING_ANSWERS);
        tab.press("Add to cart")
                .press("Stop trying")
                .sees("may or may not have gone through")
                .with(Network.GOOD);
        assertThat(tab.page().locator("header .count")).hasText("1");
        buyer.http().send("DELETE", "/api/cart/lines/" + sku, null).expect(200);

        tab.doesNotSee("may or may not").press("Add to cart").sees("is in your cart");

        assertThat(buyer.cart().expect(200).get("lines")).hasSize(1);
    }

    @Test
    void aRefusalFollowsTheSaleAndGoesWhenItIsNoLongerTrue() {
        Tab tab = signedInAs(buyer, "/products/" + sku)
                .isOn(sku)
                .with(Network.SLOW)
                .press("Buy now");
        editSale(sale, Map.of("paused", true));
        tab.with(Network.GOOD).sees("The sale is paused");

        editSale(sale, Map.of("paused", false));

        tab.doesNotSee("paused").sees("Buy now");
    }

    @Test
    void adviceIsGivenOnlyWhereItCanBeFollowed() {
        editSale(sale, Map.of("limitPerBuyer", 1));
        String order = idOf(buyer.buy(sku, 1));
        Tab tab = signedInAs(buyer, "/products/" + sku)
                .press("Buy now")
                .sees("you have ordered 1. Cancelling an unpaid order makes room");

        buyer.pay(order).expect(200);

        tab.doesNotSee("Cancelling").doesNotSee("or fewer").sees("The limit per person is 1, and you have ordered 1.");
    }

    @Test
    void theCartShowsEveryProblemAtOnceAndCountsDownToTheOpening() {
        String ended = operator.newSale(Map.of("closesAt", "2020-01-01T00:00:00Z"));
        String later = operator.newSale(Map.of("opensAt", "2040-01-01T00:00:00Z", "limitPerBuyer", 1));
        List<String> hopeless = List.of(operator.newProduct(ended, 1), operator.newProduct(sale, 0));
        String early = operator.newProduct(later, 5);
        hopeless.forEach(each -> buyer.addToCart(each, 1).expect(200));
        buyer.addToCart(early, 2).expect(200);

        Tab tab = signedInAs(buyer, "/cart")
                .sees("The sale has ended")
                .sees("It has sold out")
                .sees("The limit per person is 1")
                .sees("Opens in");

        tab.doesNotSee("will return");
        assertThat(tab.button("Change your cart first")).isDisabled();
        hopeless.forEach(each -> line(tab, each).getByText("Remove").click());
        tab.press("One fewer").sees("Opens soon");
        editSale(later, Collections.singletonMap("opensAt", null));
        tab.press("Place order").isOn("reserved for you");
    }

    @Test
    void aTapThatMustWaitForAnotherTabsOrderIsRefusedAndSaysWhy() {
        String other = operator.newProduct(sale, 1);
        Tab first = signedInAs(buyer, "/products/" + sku);
        Tab second = anotherTab(first).go("/#/products/" + other);
        first.isOn(sku).with(Network.LOSING_ANSWERS).press("Buy now").sees("Still confirming");

        second.press("Buy now").sees(other + " was not ordered").with(Network.GOOD);

        second.sees("Your earlier order for " + sku + " was placed").isOn(other);
        assertThat(operator.ordersOf(other)).isEmpty();
    }

    @Test
    void aBuyerWhoCameEarlySeesTheSaleWhenItIsThereAndAnEmptyOneIsPassedOver() {
        String empty = operator.newSale(Map.of());
        var listed = new ArrayList<JsonNode>();
        Tab front = newBrowser();
        // The other tests' sales are left out.
        front.page()
                .route(
                        Pattern.compile("/api/sales\\?"),
                        route -> route.fulfill(new Route.FulfillOptions()
                                .setBody("{\"items\": %s, \"next\": null}".formatted(listed))));
        front.go("/").isOn("No sales just now");
        String unborn = unique("sku");
        Tab link = atProduct(unborn).isOn("Nothing here");

        Stream.of(empty, sale)
                .forEach(id ->
                        listed.add(operator.http().get("/api/admin/sales/" + id).expect(200)));
        operator.http()
                .put("/api/admin/products/" + unborn, Map.of("name", "Cap", "price", 1, "total", 1, "sale", sale))
                .expect(201);

        front.isOn(sale);
        link.isOn("Cap");
    }

    @Test
    void goingBackFindsThePlaceInALongList() {
        IntStream.range(0, 52).forEach(n -> operator.newProduct(sale, 1));
        Tab tab = newBrowser().go("/#/sales/" + sale);
        tab.page().locator("[aria-labelledby=products] .more button").click();
        Locator last = tab.page().locator(".product h3").nth(52);

        last.click();
        tab.sees("Total $19.99").back();
        assertThat(last).isInViewport();

        last.click();
        tab.sees("Total $19.99").follow(sale);
        assertThat(last).isInViewport();
    }

    private static Locator line(Tab tab, String name) {
        return tab.page().locator(".line").filter(new Locator.FilterOptions().setHasText(name));
    }
}
