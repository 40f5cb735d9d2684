package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Walks through every page with markup in every name. At phone and desktop widths each must show it as text, pass axe
 * and fit the screen. The pictures are left in {@code target/screenshots}.
 */
class EveryPageIT extends BrowserTest {
    private static final String MARKUP = "<img id=injected src=x onerror=alert(1)> & \"Co\"";

    private String sale;
    private String sku;
    private Tab tab;

    @BeforeEach
    void stockTheShop() {
        sale = operator.newSale(Map.of("name", MARKUP, "limitPerBuyer", 1, "closesAt", "2040-01-01T00:00:00Z"));
        sku = operator.newProduct(sale, 5);
        edit(sku, Map.of("name", MARKUP));
        tab = newBrowser();
    }

    @Test
    void theStorefront() {
        assertThat(tab.page().navigate("/").headerValue("Content-Security-Policy"))
                .contains("default-src 'self'")
                .doesNotContain("unsafe");
        inspect("front", tab.go("/"));
        inspect("sample", tab.go("/sales/winter-drop").sees("Ridge Boot"));
        inspect(
                "sample-listing",
                tab.go("/listings/ridge-boot").pick("Chestnut").pick("11"));
        inspect("not-found", tab.go("/#/nowhere").isOn("Nothing here"));
        inspect("empty-cart", tab.go("/#/cart"));
        inspect("sale", tab.go("/#/sales/" + sale).isOn(MARKUP));
        inspect(
                "product",
                tab.go("/#/products/" + sku).isOn(MARKUP).press("Add to cart").sees("is in your cart"));
        tab.follow("Cart").isOn("Your cart").press("One more").sees("2 items");
        inspect("cart-refused", tab.sees(MARKUP + ": The limit per person is 1"));
        inspect(
                "order",
                tab.press("One fewer")
                        .sees("1 item")
                        .press("Place order")
                        .isOn("reserved")
                        .sees(MARKUP));
        inspect("cancel", tab.press("Cancel order").sees("Cancel this order?"));
        inspect("paid", tab.confirm("Keep order").press("Pay $19.99").isOn("Paid"));
        inspect("orders", tab.follow("My orders").isOn("My orders").sees(MARKUP));
    }

    @Test
    void aListing() {
        String listing = operator.newListing(sale, 1, "8", "9");
        String url = "/api/admin/listings/" + listing;
        var options = List.of(Map.of("name", "<b id=injected>", "values", List.of(MARKUP, "9")));
        var variants = Map.of("-8", MARKUP, "-9", "9").entrySet().stream()
                .map(each -> Map.of(
                        "sku",
                        listing + each.getKey(),
                        "options",
                        Map.of("<b id=injected>", each.getValue()),
                        "price",
                        5,
                        "total",
                        1,
                        "sale",
                        sale))
                .toList();
        var details = Map.of("name", MARKUP, "description", "# Care\n\n" + MARKUP, "options", options);
        operator.http()
                .put(
                        url + "/grid",
                        Map.of(
                                "listing",
                                details,
                                "variants",
                                variants,
                                "version",
                                operator.http().get(url).json().get("gridVersion")))
                .expect(200);
        editSale(sale, Map.of("description", MARKUP, "heroUrl", "/samples/winter.svg"));

        inspect("markup-sale", tab.go("/sales/" + sale).sees("Choose options"));
        inspect(
                "markup-listing",
                tab.go("/listings/" + listing).pick(MARKUP).press("Add to cart").sees("is in your cart"));
        inspect("markup-cart", tab.follow("Cart").sees("<b id=injected>: " + MARKUP));
        inspect("markup-report", signIn(tab.go("/admin#/sales/" + sale)).sees("<b id=injected>: " + MARKUP));
        inspect("markup-listings", tab.go("/admin#/listings?sale=" + sale).sees(MARKUP));
        inspect("markup-grid", tab.go("/admin#/listings/" + listing + "/edit").sees(MARKUP));
        inspect("markup-changes", tab.go("/admin#/catalog-changes").sees("Listing edited"));
        inspect("console-archived", tab.go("/admin#/archived-sales"));
        String file = "Handle,Title,Variant Price,<b id=injected>\n%s,<b id=injected>,5,x\n".formatted(unique("cap"));
        ConsoleIT.upload(tab.go("/admin#/import"), file.getBytes(UTF_8));
        inspect("console-import-notes", tab.press("Preview").sees("not imported: <b id=injected>"));
    }

    @Test
    void theQueue() {
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("waitingRoom", Map.of("turnSeconds", 600), "paused", true))
                .expect(200);
        inspect(
                "queue-paused",
                tab.go("/#/products/" + sku)
                        .press("Join the queue")
                        .isOn("paused")
                        .sees(MARKUP));
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("paused", false))
                .expect(200);
        inspect("queue-turn", tab.isOn("your turn"));
        inspect("console-queue", signIn(tab.go("/admin#/sales/" + sale)).sees("Admitted"));
    }

    @Test
    void theConsole() {
        var buyer = shop.client().signIn(MARKUP);
        String order = buyer.buy(sku, 1).expect(201).get("id").asString();
        buyer.pay(order).expect(200);

        assertThat(tab.page().navigate("/admin").headerValue("Content-Security-Policy"))
                .contains("default-src 'self'")
                .doesNotContain("unsafe");
        inspect("console-sign-in", tab.isOn("Sign in"));
        inspect("console-sales", signIn(tab).isOn("Sales"));
        inspect("console-sale", tab.go("/admin#/sales/" + sale).isOn(MARKUP));
        inspect(
                "console-sale-form",
                tab.follow("Edit")
                        .fill("Limit per buyer", "two")
                        .press("Save changes")
                        .sees("Enter a whole number"));
        inspect("console-products", tab.go("/admin#/products?sale=" + sale).sees(MARKUP));
        inspect("console-product", tab.go("/admin#/products/" + sku).isOn(MARKUP));
        inspect("console-product-form", tab.go("/admin#/new-product"));
        inspect("console-orders", tab.go("/admin#/orders?sku=" + sku).sees(MARKUP));
        inspect("console-order", tab.go("/admin#/orders/" + order).sees(MARKUP));
        inspect("console-refund", tab.press("Refund").sees("Refund $19.99?"));
        inspect(
                "console-audit",
                tab.go("/admin#/audit").fill("SKU", sku).press("Run the audit").sees("Every unit"));
        operator.reportPayment(order, MARKUP, 1999).expect(409, "ALREADY_PAID");
        inspect("console-owed", tab.go("/admin#/refused-payments").sees(MARKUP));
        inspect("console-changes", tab.go("/admin#/catalog-changes").sees(MARKUP));
        shop.client().askForCode(unique("ann") + "@example.com");
        inspect("console-no-webhooks", tab.go("/admin#/webhooks").sees("No receiver is set up"));
        inspect("console-sandbox-mail", tab.go("/admin#/mail").sees("is your code for"));
        inspect("console-keys", tab.go("/admin#/keys"));
        operator.http()
                .post("/api/admin/blocked-buyers", Map.of("buyerId", MARKUP, "reason", MARKUP))
                .expect(200);
        inspect("console-blocked", tab.go("/admin#/blocked-buyers").sees(MARKUP));
        String file = "sku,name,price,total\n%s,<b id=injected>Cap</b>,5,3\n".formatted(unique("cap"));
        ConsoleIT.upload(tab.go("/admin#/import"), file.getBytes(UTF_8));
        inspect("console-import", tab.press("Preview").sees("<b id=injected>Cap</b>"));
    }
}
