package dev.stockade.system.browser;

import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.Media;
import dev.stockade.system.Postbox;
import dev.stockade.system.ReadyShop;
import dev.stockade.system.stripe.StripeStandIn;
import dev.stockade.system.stripe.StripeState;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A shop with no back end of its own, outside sandbox mode: from the sign-in to the parcel and a refund. */
class DoorstepIT extends BrowserTest {
    private static final String MARKUP = "<b id=injected>Ann</b>";

    private final Postbox postbox = ReadyShop.shared().postbox();
    private final StripeStandIn stripe = ReadyShop.shared().stripe();
    private final String email = unique("ann") + "@example.com";
    private final String sale = operator.newSale(Map.of("name", "Drop", "ships", true));
    private final String listing = operator.newListing(sale, 5, "9", "10");

    DoorstepIT() {
        super(ReadyShop.shared().shop());
    }

    @BeforeEach
    void setUpShop() {
        operator.shipToTheUsualPlaces();
        operator.http()
                .patch("/api/admin/shop", Map.of("name", "Northfold", "links", Map.of("terms", "/api-docs")))
                .expect(200);
    }

    @Test
    void aBuyerSignsInPaysAndIsSentAParcelAndARefund() {
        Tab console = atConsole("#/new-zone")
                .fill("Name", "Canada")
                .fill("Zone ID", "canada")
                .choose("Add a country or a state", "CA")
                .fill("Shipping fee in USD", "12")
                .fill("Tax in percent", "13 %");
        inspect("console-zone-form", console);
        inspect("console-zones", console.press("Create zone").sees("13%, added"));
        console.follow("Readiness").press("Try each part").sees("This is a test key");
        PlaywrightAssertions.assertThat(console.page().locator(".badge:text-is('Works')"))
                .hasCount(5);
        inspect("console-readiness", console);

        Tab tab = newBrowser(new NewContextOptions().setLocale("en-US").setViewportSize(360, 800))
                .go("/listings/" + listing)
                .sees("Ships to Canada, Germany, New Zealand, and United States")
                .pick("9")
                .follow("Sign in to buy");
        inspect("sign-in", tab.isOn("Sign in").fill("E-mail address", email));
        inspect("sign-in-code", tab.press("Send me a code").isOn("Check your mail"));
        String code = postbox.awaitLetter(email, "code").code();
        tab.fill("Six-digit code", code.equals("000000") ? "111111" : "000000")
                .press("Sign in")
                .sees("That code is wrong");
        tab.reload()
                .fill("Six-digit code", code)
                .press("Sign in")
                .sees("Signed in as " + email)
                .isOn(listing)
                .pick("9")
                .press("One more")
                .press("Buy now");

        tab.isOn("reserved")
                .choose("Country or region", "CA")
                .fill("Full name", MARKUP)
                .fill("Street address", "1 Bay Street")
                .fill("Town or city", "Toronto")
                .choose("Province or territory", "ON")
                .fill("Postal code", "12345")
                .press("Use this address");
        inspect("address", tab.sees("it looks like K1A 0B1").sees("you accept the shop’s terms"));
        inspect(
                "sums",
                tab.fill("Postal code", "m5j 2n8")
                        .press("Use this address")
                        .sees("Tax (13%)")
                        .sees("$6.76")
                        .sees("M5J 2N8"));
        tab.press("Pay $58.74")
                .isOn("Stand-in")
                .sees("5874 usd, from " + email)
                .follow("Back")
                .isOn("reserved");
        tab.press("Pay $58.74").isOn("Stand-in").press("Pay").isOn("Paid");
        Postbox.Letter receipt = postbox.awaitLetter(email, "receipt");
        assertThat(receipt.from()).isEqualTo("Northfold <orders@shop.example>");
        assertThat(receipt.text()).contains("Size: 9", "Total: $58.74", MARKUP);
        Tab mail = newBrowser();
        mail.page().setContent(receipt.html());
        photograph(mail.sees(MARKUP).page(), "mail-receipt");

        console.follow("Orders")
                .fill("Number, name, e-mail or payment", email)
                .press("Search")
                .isOn("Paid")
                .sees("Terms accepted");
        String id = console.page().url().replaceAll(".*/", "");
        inspect("console-order-shipping", console.sees(MARKUP));
        inspect("console-address", console.follow("Change address").fill("Street address", "2 Bay Street"));
        console.press("Save changes")
                .sees("Address given")
                .follow("Exchange")
                .choose("Put on", listing + "-10")
                .choose("The units that come back", "yes");
        inspect("console-exchange", console);
        console.press("Exchange")
                .sees("Exchanged")
                .go("/admin#/shipments?sale=" + sale)
                .sees("Parcels: 1");
        inspect("console-shipments", console);
        console.page().evaluate("window.print = () => {}");
        console.press("Print packing slips").page().emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
        photograph(console.sees("2 Bay Street").sees("Size: 10").page(), "packing-slip");
        console.page().emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.SCREEN));

        ConsoleIT.upload(
                console.follow("Tracking numbers"),
                "Order;Tracking number;Tracking link\n%s;1Z999;https://track.example/1Z999\n"
                        .formatted(id.substring(0, 8))
                        .getBytes(UTF_8));
        inspect("console-tracking", console.press("Preview").seesFigure("To mark as sent", "1"));
        console.press("Mark 1 as sent").sees("has been imported");
        assertThat(postbox.awaitLetter(email, "on its way").link()).isEqualTo("https://track.example/1Z999");

        console.go("/admin#/orders/" + id)
                .follow("Refund part")
                .fill("Units to take off: " + listing + " (Size: 9)", "1")
                .choose("The units that come back", "no")
                .fill("Reason", MARKUP);
        inspect("console-part-refund", console);
        console.press("Refund").sees("Part refunded").sees("$22.59");
        await().until(() -> stripe.state.moneyOf(id).equals(new StripeState.Money(0, 5874, 2259, false)));
        assertThat(postbox.awaitLetter(email, "refund").text()).contains("$22.59 of the $58.74");
        inspect("sent", tab.reload().isOn("on its way").sees("1Z999").sees("$22.59"));
        inspect("console-mail", console.go("/admin#/mail").sees("Receipt"));

        tab.go("/listings/" + listing).pick("9").press("Buy now").isOn("reserved");
        PlaywrightAssertions.assertThat(tab.field("Street address")).hasValue("2 Bay Street");
        console.go("/admin#/orders/" + id)
                .press("Erase buyer")
                .confirm("Erase buyer")
                .sees("still to be paid or shipped");
        tab.press("Cancel order").confirm("Cancel order").isOn("cancelled");
        console.press("Erase buyer")
                .confirm("Erase buyer")
                .sees("has been erased")
                .doesNotSee("Bay Street");
        console.go("/admin#/zones/canada")
                .press("Delete")
                .confirm("Delete")
                .isOn("Shipping")
                .doesNotSee("13%");
    }

    @Test
    void theLinkSignsInHereAtOnceAndElsewhereAfterAQuestion() {
        editSale(sale, Map.of("opensAt", "2040-01-01T00:00:00Z"));
        Tab tab = newBrowser()
                .go("/sales/" + sale)
                .follow("Sign in now")
                .fill("E-mail address", email)
                .press("Send me a code");
        String link = postbox.awaitLetter(email, "code").link();
        anotherTab(tab).go(link).sees("Signed in as " + email).isOn("Drop");
        tab.sees("Signed in as " + email).isOn("Drop");
        newBrowser().go(link).sees("That link has been used");

        String other = unique("bo") + "@example.com";
        shop.client().askForCode(other);
        newBrowser()
                .go(postbox.awaitLetter(other, "code").link())
                .sees("This link signs you in as " + other)
                .press("Yes, sign in")
                .sees("Signed in as " + other);
    }

    @Test
    void aChineseBuyerIsAskedAndWrittenToInChinese() {
        Tab tab = newBrowser(new NewContextOptions().setLocale("zh-CN"))
                .go("/#/sign-in?next=/products/" + listing + "-9")
                .fill("电子邮箱", email)
                .press("发送验证码");
        tab.fill("六位验证码", postbox.awaitLetter(email, "验证码").code())
                .press("登录")
                .press("立即抢购")
                .choose("国家或地区", "DE");
        inspect("address-zh", tab.sees("邮政编码"));
        tab.fill("收件人姓名", "王芳")
                .fill("详细地址", "Torstraße 1")
                .fill("邮政编码", "１０１１９")
                .fill("城市", "Berlin")
                .press("使用此地址")
                .sees("其中税费（19%）")
                .sees("10119 Berlin");
    }
}
