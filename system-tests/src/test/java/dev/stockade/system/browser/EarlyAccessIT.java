package dev.stockade.system.browser;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.ReadyShop;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A presale with the challenge on, from the console to the public's first order. */
class EarlyAccessIT extends BrowserTest {

    private static final String MARKUP = "<img id=injected src=x>";

    private final String sale =
            operator.newSale(Map.of("name", "Members first", "limitPerBuyer", 1, "opensAt", "2041-01-01T00:00:00Z"));
    private final String sku = operator.newProduct(sale, 3);

    @Test
    void aPresaleRunsIntoAPublicSale() {
        Tab console = atConsole("#/sales/" + sale + "/edit")
                .fill("Presale opens", "2042-01-01T09:00")
                .press("Save changes")
                .sees("Choose a time before the sale opens")
                .fill("Presale opens", "2040-01-01T09:00")
                .choose("Browser check", "yes")
                .fill("Waiting room: seconds per turn", "20")
                .press("Save changes")
                .isOn("Members first")
                .follow("Presale codes")
                .fill("Code", MARKUP)
                .fill("Number of buyers", "1")
                .press("Add code")
                .seesFigure("Codes", "1")
                .fill("Number of codes", "2")
                .press("Generate codes")
                .seesFigure("Codes", "3");
        inspect("console-codes", console);
        assertThat(console.page()
                        .waitForDownload(() -> console.press("Export CSV"))
                        .path())
                .content()
                .contains(MARKUP)
                .hasLineCount(4);
        String link = console.page().locator("td span.secret").first().innerText();

        Tab linked = newBrowser().go(link).sees("You have early access").sees("Browser checked");
        assertThat(linked.page().url()).endsWith("/sales/" + sale);
        linked.press("Join the queue").isOn("in the draw").sees("among those who have a code");
        Tab typing = newBrowser()
                .go("/sales/" + sale)
                .fill("Presale code", "guess")
                .press("Use code")
                .sees("not one of this sale’s");
        inspect("presale", typing);
        typing.press("Join the queue").sees("Buyers with a code go first");
        Tab everyone = atProduct(sku);
        inspect("presale-product", everyone.sees("With a code you can buy"));
        inspect("presale-queue", everyone.press("Join the queue").isOn("in the draw"));

        editSale(sale, Map.of("presaleOpensAt", Instant.now().plusSeconds(2).toString()));
        linked.isOn("your turn").press("Place order").isOn("reserved");
        typing.isOn("in the draw")
                .fill("Presale code", MARKUP.toUpperCase(Locale.ROOT))
                .press("Use code");
        typing.isOn("your turn").press("Place order").isOn("reserved");
        everyone.isOn("in the draw");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(1, 2, 0));

        editSale(sale, Map.of("opensAt", Instant.now().plusSeconds(2).toString()));
        everyone.isOn("your turn").press("Place order").isOn("reserved");
        console.seesFigure("Buyers let in", "2");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(0, 3, 0));
    }

    @Test
    void aMemberOrdersFromAnotherDeviceThoughTheChallengeCameAfterThePage() {
        Buyer ann = shop.client().newBuyer();
        editSale(sale, Map.of("presaleOpensAt", "2020-01-01T00:00:00Z"));
        operator.addCode(sale, "vip", 1);
        ann.redeem(sale, "vip").expect(200);
        atProduct(sku).sees("Opens soon");
        Tab tab = signedInAs(ann, "/products/" + sku).sees("You have early access, and can buy now");
        inspect("presale-member", tab);
        // The page is kept from hearing of the challenge, so that its order is what finds out.
        String known = shop.client().visitor().get("/api/sales/" + sale).text();
        tab.page().route("**/api/sales/" + sale, route -> route.fulfill(new Route.FulfillOptions().setBody(known)));

        editSale(sale, Map.of("challenge", true));

        tab.press("Buy now").isOn("reserved");
        assertThat(operator.ordersOf(sku)).hasSize(1);
    }

    @Test
    void aLinksCodeWaitsWhileItsVisitorSignsInPastTheChallenge() {
        ReadyShop ready = ReadyShop.shared();
        Operator merchant = ready.shop().client().operator();
        String early =
                merchant.newSale(Map.of("presaleOpensAt", "2020-01-01T00:00:00Z", "opensAt", "2041-01-01T00:00:00Z"));
        merchant.newProduct(early, 1);
        merchant.addCode(early, "a&b c", 1);
        String email = unique("ann") + "@example.com";
        merchant.http()
                .put("/api/admin/sign-in-rules", Map.of("challenge", true))
                .expect(200);
        try {
            Tab tab = newBrowser()
                    .go(ready.shop().url() + "/#/sales/" + early + "?code=a%26b+c")
                    .follow("Sign in to use the code in your link")
                    .fill("E-mail address", email)
                    .press("Send me a code")
                    .isOn("Check your mail");

            tab.fill(
                            "Six-digit code",
                            ready.postbox().awaitLetter(email, "your code").code())
                    .press("Sign in");

            tab.sees("You have early access").press("Buy now").isOn("reserved");
        } finally {
            merchant.http()
                    .put("/api/admin/sign-in-rules", Map.of("challenge", false))
                    .expect(200);
        }
    }
}
