package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The console's side of the shop's other systems. */
class BackOfficeIT extends BrowserTest {

    @Test
    void aKeyIsShownOnceNamedInAnOrdersHistoryAndRevoked() {
        String name = unique("till");
        Tab console = atConsole("#/keys").fill("Name", name).press("Create key").sees("Tick at least one scope");
        console.page().getByLabel("Reports payments").check();
        String token = console.press("Create key").page().locator(".secret").textContent();
        Caller till = shop.client().visitor().withToken(token);

        var request = Map.of(
                "lines",
                List.of(Buyer.line(operator.newProduct(1), 1)),
                "metadata",
                Map.of("address", "1 Quay Street"));
        String order = shop.client()
                .newBuyer()
                .order(request, "key")
                .expect(201)
                .get("id")
                .asString();
        String url = "/api/admin/orders/" + order;
        await().atMost(Duration.ofSeconds(30)).until(() -> till.get(url).status() == 200);
        till.post(url + "/payment", Map.of("reference", unique("charge"), "amount", Operator.PRICE))
                .expect(200);

        console.go("/admin#/orders/" + order).sees("key:" + name).sees("1 Quay Street");
        console.press("Mark fulfilled")
                .fill("Shipment reference", "parcel-7")
                .confirm("Mark fulfilled")
                .sees("parcel-7");
        assertThat(operator.http().get(url).expect(200).has("fulfilledAt")).isTrue();

        console.go("/admin#/keys");
        assertThat(console.page().locator("main")).not().containsText(token);
        removeRow(console, name, "Revoke");
        await().atMost(Duration.ofSeconds(30)).until(() -> till.get(url).status() == 401);
        assertThat(row(console.follow("Audit").follow("Access changes").sees("Key revoked"), name))
                .hasCount(2);
    }

    @Test
    void refusedMoneyIsListedUntilItIsMarkedAsReturned() {
        Buyer buyer = shop.client().newBuyer();
        String order =
                buyer.buy(operator.newProduct(1), 1).expect(201).get("id").asString();
        buyer.cancel(order).expect(200);
        String charge = unique("charge");
        operator.reportPayment(order, charge, Operator.PRICE).expect(409, "ORDER_CLOSED");

        Tab console = atConsole("").follow("Money owed back").sees("The order had closed");
        removeRow(console, charge, "Mark returned");

        assertThat(operator.all("/api/admin/refused-payments?orderId=" + order)).isEmpty();
    }

    @Test
    void aBlockedBuyerIsToldSoUntilUnblocked() {
        Buyer buyer = shop.client().newBuyer();
        Tab storefront = newBrowser()
                .go("/#token=%s&next=/products/%s".formatted(buyer.token(), operator.newProduct(1)))
                .press("Yes, sign in");
        Tab console = atConsole("#/blocked-buyers");

        console.fill("Buyer", buyer.id())
                .fill("Reason", "Reseller")
                .press("Block")
                .sees("No such buyer is known")
                .confirm("Block anyway")
                .sees("Reseller");
        await().atMost(Duration.ofSeconds(30)).until(() -> buyer.cart().status() == 403);
        storefront.press("Buy now").sees("This account cannot buy here");

        removeRow(console, buyer.id(), "Unblock");
        await().atMost(Duration.ofSeconds(30)).until(() -> buyer.cart().status() == 200);
        storefront.press("Buy now").isOn("reserved for you");
    }

    private static void removeRow(Tab console, String text, String button) {
        row(console, text).getByText(button).click();
        console.confirm(button);
        assertThat(row(console, text)).hasCount(0);
    }

    private static Locator row(Tab console, String text) {
        return console.page().locator("tr").filter(new Locator.FilterOptions().setHasText(text));
    }
}
