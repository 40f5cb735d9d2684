package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInIT extends BrowserTest {

    @Test
    void withoutTheSandboxOnlyABuyerHandedOverByTheShopCanBuy() {
        String sku = operator.newProduct(5);
        Buyer buyer = shop.client().signIn(unique("auth0|李"));
        Tab tab = newBrowser();
        tab.page().route("**/api/shop", route -> {
            String settings = route.fetch()
                    .text()
                    .replace("\"sandbox\":true", "\"sandbox\":false")
                    .replace("\"emailSignIn\":true", "\"emailSignIn\":false");
            route.fulfill(new Route.FulfillOptions().setBody(settings));
        });

        tab.go("/#/products/" + sku).sees("sign in on the shop’s own site");
        assertThat(tab.button("Sign in to buy")).isDisabled();

        tab.go("/#token=%s&next=/products/%s".formatted(buyer.token(), sku))
                .press("Yes, sign in")
                .sees("Signed in as " + buyer.id());
        assertThat(tab.page().url()).isEqualTo(shop.url() + "/products/" + sku);
        tab.press("Buy now").sees("Pay on the shop’s own site");
        assertThat(tab.button("Pay $19.99")).hasCount(0);

        String order =
                buyer.http().get("/api/orders").expect(200).at("/items/0/id").asString();
        operator.reportPayment(order, unique("charge"), Operator.PRICE).expect(200);
        tab.isOn("Paid");
    }

    @Test
    void aSignInThatFailsComesBackToThePageItLeftAndSaysSo() {
        String sku = operator.newProduct(5);
        Tab tab = newBrowser();
        tab.page().route("**/api/shop", route -> {
            String settings =
                    route.fetch().text().replace("\"sandbox\":true", "\"signInUrl\":\"/?#sign-in-failed=UNAVAILABLE\"");
            route.fulfill(new Route.FulfillOptions().setBody(settings));
        });

        tab.go("/#/products/" + sku)
                .follow("Sign in to buy")
                .sees("Signing in did not work")
                .isOn(sku);
    }

    @Test
    void aLinkFromElsewhereReplacesNobodyWithoutAsking() {
        Buyer buyer = shop.client().newBuyer();
        Buyer stranger = shop.client().newBuyer();
        Tab tab = newBrowser().go("/#token=" + buyer.token()).press("Yes, sign in");

        tab.go("/#token=" + stranger.token()).isOn("Is this your account?").sees("signs you in as " + stranger.id());
        anotherTab(tab).go("/").sees("Signed in as " + buyer.id());
        tab.press("No, ignore the link").sees("Signed in as " + buyer.id());
        tab.go("/#token=%s&next=/cart".formatted(buyer.token())).isOn("cart");
    }

    @Test
    void aSignInThatThisTabBeganAsksNothingUnlessItWasGivenUp() {
        String link = "/#token=" + shop.client().signIn("ada").token();
        Tab tab = newBrowser();
        tab.page()
                .route(
                        "**/api/shop",
                        route -> route.fulfill(new Route.FulfillOptions()
                                .setBody(route.fetch()
                                        .text()
                                        .replace("\"sandbox\":true", "\"signInUrl\":\"/api-docs\""))));

        tab.go("/").follow("Sign in").page().waitForURL("**/api-docs");
        tab.page().goBack();
        tab.sees("Be ready to buy").go(link).press("No, ignore the link");

        tab.follow("Sign in").page().waitForURL("**/api-docs");
        tab.go(link).sees("Signed in as ada");
    }

    @Test
    void aBadSignInLinkLeavesThePresentBuyerSignedIn() {
        Buyer buyer = shop.client().newBuyer();
        Tab tab = newBrowser().go("/#token=" + buyer.token()).press("Yes, sign in");

        tab.go("/#token=not.a.token").sees("That sign-in link is not valid").sees("Signed in as " + buyer.id());
    }

    @ParameterizedTest
    @CsvSource({"expiresAt, 2020-01-01T00:00:00Z", "token, no.longer.valid"})
    void aGuestWhoseTokenHasEndedIsToldAndCarriesOn(String field, String value) {
        String sku = operator.newProduct(5);
        Tab guest = atProduct(sku).press("Add to cart").sees("is in your cart");
        guest.page().evaluate("""
                (change) => {
                  const buyer = JSON.parse(localStorage['stockade.buyer']);
                  localStorage['stockade.buyer'] = JSON.stringify({ ...buyer, ...change });
                }""", Map.of(field, value));

        guest.page().reload();

        guest.sees("Your guest session has ended").press("Buy now").isOn("reserved for you");
    }

    @Test
    void theOperatorsTokenLastsAsLongAsItsTab() {
        Tab console = newBrowser().go("/admin");
        console.fill("Operator token", "wrong").press("Sign in").sees("not this shop’s operator token");

        signIn(console).page().reload();

        console.isOn("Sales");
        anotherTab(console).go("/admin").isOn("Sign in to the console");
        assertThat(console.page().context().storageState()).doesNotContain(shop.operatorToken());
    }
}
