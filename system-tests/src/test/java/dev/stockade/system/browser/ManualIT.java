package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ScreenshotType;
import dev.stockade.system.ReadyShop;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Follows docs/first-drop.md from the first sign-in to the parcel, and takes its pictures. */
class ManualIT extends BrowserTest {

    private static final String EMAIL = "buyer@example.com";

    private static ReadyShop ready;

    ManualIT() {
        super(ready.shop());
    }

    @BeforeAll
    static void openShop() {
        ready = ReadyShop.start();
    }

    @AfterAll
    static void closeShop() {
        ready.shop().close();
        ready.postbox().close();
        ready.stripe().close();
    }

    @Test
    void yourFirstDrop() {
        Tab console = atConsole("")
                .follow("Set-up")
                .follow("Brand")
                .fill("Shop name", "Northfold")
                .fill("Accent colour", "#1f5c4a")
                .fill("Terms", "/api-docs")
                .press("Save changes")
                .sees("has been saved")
                .press("Dismiss");
        console.follow("Shipping")
                .follow("New zone")
                .fill("Name", "Germany")
                .fill("Zone ID", "germany")
                .choose("Add a country or a state", "DE")
                .fill("Shipping fee in USD", "8")
                .press("Create zone")
                .isOn("Shipping");
        console.go("/admin#/readiness").press("Try each part");
        PlaywrightAssertions.assertThat(console.page().locator(".badge:text-is('Works')"))
                .hasCount(5);
        picture("readiness", console);

        console.follow("Sales")
                .follow("New sale")
                .fill("Name", "Spring Drop")
                .fill("Sale ID", "spring")
                .fill("Limit per buyer", "1")
                .fill("Waiting room: seconds per turn", "300")
                .choose("Delivery", "yes");
        picture("new-sale", console);
        console.press("Create sale")
                .isOn("Spring Drop")
                .follow("New listing")
                .fill("Name", "Ridge Boot")
                .fill("Listing ID", "boot")
                .upload("Pictures", photoOf("/samples/boot-chestnut.svg"))
                .fill("Values of option 1", "8, 9, 10, 11")
                .fill("Price of all", "219")
                .fill("Stock of each", "25");
        PlaywrightAssertions.assertThat(console.page().locator(".tile img")).hasCount(1);
        picture("new-listing", console);
        console.press("Create listing").seesFigure("Total stock", "100");

        Tab buyer = newBrowser(new NewContextOptions().setLocale("en-US"))
                .go("/listings/boot")
                .pick("9")
                .follow("Sign in to")
                .fill("E-mail address", EMAIL)
                .press("Send me a code");
        buyer.fill("Six-digit code", ready.postbox().awaitLetter(EMAIL, "code").code())
                .press("Sign in")
                .isOn("Ridge Boot")
                .go("/listings/boot")
                .pick("9");
        picture("listing", buyer);
        buyer.press("Join the queue")
                .press("Place order")
                .isOn("reserved")
                .choose("Country or region", "DE")
                .fill("Full name", "Test Buyer")
                .fill("Street address", "Teststraße 1")
                .fill("Postal code", "10119")
                .fill("Town or city", "Berlin")
                .press("Use this address");
        buyer.press("Pay $227.00").isOn("Stand-in").press("Pay").isOn("Paid");

        picture("sale", console.go("/admin#/sales/spring").seesFigure("Sold", "1"));
        picture("to-ship", console.follow("Orders").follow("To ship").sees("Parcels: 1"));
        console.go("/admin#/orders/"
                        + operator.ordersOf("boot-9").get(0).get("id").asString())
                .press("Mark fulfilled")
                .fill("Shipment reference", "1Z999")
                .confirm("Mark fulfilled");
        assertThat(ready.postbox().awaitLetter(EMAIL, "on its way").text()).contains("1Z999");
    }

    private byte[] photoOf(String drawing) {
        Page page = newBrowser(new NewContextOptions().setViewportSize(900, 900))
                .go("/")
                .page();
        page.evaluate("src => document.body.replaceChildren(Object.assign(new Image(900), {src}))", drawing);
        page.evaluate("document.images[0].decode()");
        return page.locator("img").screenshot(new Locator.ScreenshotOptions().setType(ScreenshotType.JPEG));
    }

    private static void picture(String name, Tab tab) {
        tab.page().evaluate("scrollTo(0, 0)");
        photograph(tab.page(), "manual/" + name);
    }
}
