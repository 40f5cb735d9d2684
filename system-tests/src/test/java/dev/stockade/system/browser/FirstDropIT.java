package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser.NewContextOptions;
import dev.stockade.system.Buyer;
import dev.stockade.system.Pictures;
import dev.stockade.system.RunningShop;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A merchant sets up a drop in the console of an empty shop, which is no sandbox, and someone buys a size on a phone. */
class FirstDropIT extends BrowserTest {
    private static final String NAME = "Fell & <i id=injected>Field</i>";
    private static RunningShop empty;

    FirstDropIT() {
        super(empty);
    }

    @BeforeAll
    static void openShop() {
        empty = RunningShop.builder().environment("STOCKADE_SANDBOX", "false").start();
    }

    @AfterAll
    static void closeShop() {
        empty.close();
    }

    @Test
    void fromAnEmptyShopToASoldSize() {
        Tab console = atConsole("").sees("There are no sales yet");
        brand(console);
        sale(console);
        listing(console);
        buy();

        console.go("/admin#/sales/spring");
        assertThat(console.page().locator(".report tr:has-text('Size: 9.5') td"))
                .hasText(new String[] {"Size: 9.5", "4", "0", "1", "$140.00"});
        inspect("drop-report", console);
        everyAccentCanBeRead(console);

        console.follow("Set-up")
                .follow("Brand")
                .choose("Languages", "zh")
                .press("Save changes")
                .sees("has been saved");
        newBrowser().go("/listings/runner").sees("请选择").doesNotSee("English");
    }

    private void brand(Tab console) {
        console.follow("Set-up")
                .follow("Brand")
                .fill("Shop name", NAME)
                .fill("Accent colour", "#ffd400")
                .fill("Terms", "https://example.com/terms")
                .fill("Contact", "hello@example.com")
                .press("Add a link")
                .fill("Label of link 1", "<b id=injected>Size guide</b>")
                .fill("Address of link 1", "https://example.com/sizes")
                .upload("Logo", Pictures.of("jpeg", 200, 200))
                .press("Save changes")
                .sees("has been saved");
        inspect("drop-brand", console);
    }

    private void sale(Tab console) {
        console.follow("Sales")
                .follow("New sale")
                .fill("Name", "Spring Drop")
                .fill("Sale ID", "spring")
                .fill("Limit per buyer", "1")
                .fill("Description", "One shoe, **twelve sizes**.")
                .upload("Hero picture", Pictures.of("jpeg", 1800, 1000));
        assertThat(console.page().locator(".tile")).hasCount(1);
        inspect("drop-sale-form", console);
        console.press("Create sale").isOn("Spring Drop");
    }

    private void listing(Tab console) {
        console.follow("New listing")
                .fill("Name", "Fell Runner")
                .fill("Listing ID", "runner")
                .choose("Sale", "")
                .fill("Description", "## Fit\n\n- Runs small")
                .upload("Pictures", Pictures.of("jpeg", 1000, 1000), Pictures.of("jpeg", 900, 1200))
                .fill("Values of option 1", "7, 7.5, 8, 8.5, 9, 9.5, 10, 10.5, 11, 11.5, 12, 13")
                .fill("Price of all", "140")
                .fill("Stock of each", "5")
                .fill("Total stock: 7", "0")
                .fill("Price: 13", "150");
        var tiles = console.page().locator(".tile img");
        assertThat(tiles).hasCount(2);
        String cover = tiles.last().getAttribute("src");
        console.press("Move picture 2 earlier");
        inspect("drop-listing-form", console);
        console.press("Create listing").isOn("Fell Runner").seesFigure("Total stock", "55");
        inspect("drop-listing", console);

        Tab preview = console.open("Preview")
                .isOn("Fell Runner")
                .sees("This is a preview")
                .sees("Runs small");
        assertThat(preview.page().locator(".gallery > img")).hasAttribute("src", cover);
        inspect("drop-preview", preview);
        newBrowser()
                .go("/listings/runner")
                .isOn("Nothing here")
                .go("/#/listings/runner/preview")
                .sees("Only the shop’s staff");

        console.follow("Edit").choose("Sale", "spring").press("Save changes").sees("View in shop");
    }

    private void buy() {
        Buyer buyer = shop.client().signIn("first");
        Tab phone = newBrowser(new NewContextOptions()
                        .setLocale("en-US")
                        .setViewportSize(360, 740)
                        .setHasTouch(true))
                .go("/#token=" + buyer.token())
                .press("Yes, sign in")
                .isOn("Spring Drop")
                .sees(NAME)
                .sees("From $140.00");
        assertThat(phone.page().getByText("Contact")).hasAttribute("href", "mailto:hello@example.com");
        inspect("drop-front", phone);

        phone.follow("Choose options").isOn("Fell Runner").sees("Choose: Size");
        assertThat(phone.page().locator(".value b")).hasText("7 7.5 8 8.5 9 9.5 10 10.5 11 11.5 12 13".split(" ", -1));
        assertThat(phone.pick("7").button("Sold out")).isVisible();
        inspect("drop-showcase", phone.pick("9.5"));
        assertThat((String) phone.page().locator(".gallery > img").evaluate("picture => picture.currentSrc"))
                .startsWith(shop.url() + "/pictures/");

        phone.press("Buy now").isOn("reserved").sees("Size: 9.5");
        String order = operator.ordersOf("runner-9.5").get(0).get("id").asString();
        operator.reportPayment(order, "charge", 14_000).expect(200);
        inspect("drop-order", phone.isOn("Paid"));
    }

    private void everyAccentCanBeRead(Tab console) {
        for (String accent : List.of("#ffffff", "#777777", "#00e0ff", "#000000")) {
            console.follow("Set-up")
                    .follow("Brand")
                    .fill("Accent colour", accent)
                    .press("Save changes")
                    .sees("has been saved")
                    .press("Dismiss");
            Tab tab = newBrowser().go("/sales/spring");
            tab.page().getByText("Choose options").hover();
            assertThat(new AxeBuilder(tab.page())
                            .withRules(List.of("color-contrast"))
                            .analyze()
                            .getViolations())
                    .as(accent)
                    .isEmpty();
        }
    }
}
