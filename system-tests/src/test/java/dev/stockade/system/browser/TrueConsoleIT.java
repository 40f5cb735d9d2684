package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.options.SelectOption;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the console says, finds and exports follows from how things stand. */
class TrueConsoleIT extends BrowserTest {

    private final Buyer buyer = shop.client().newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 10);

    @Test
    void theExportTheCountAndTheListAreOfTheFiltersOnTheScreen() throws IOException {
        String paid = paidOrder();
        String unpaid = idOf(buyer.buy(sku, 2));
        Tab console = atConsole("#/orders").isOn("Orders").fill("SKU", sku).choose("Status", "TO_SEND");

        var export = console.page().waitForDownload(() -> console.press("Export CSV"));

        assertThat(Files.readString(export.path()))
                .contains(paid)
                .doesNotContain(unpaid)
                .hasLineCount(2);
        console.sees("1 order, $19.99 in all")
                .follow(paid.substring(0, 8))
                .isOn("Paid")
                .page()
                .locator(".back")
                .click();
        assertThat(console.field("Status")).hasValue("TO_SEND");
        console.sees(paidOrder().substring(0, 8)).sees("2 orders, $39.98 in all");
        console.fill("Placed up to", "2020-01-01")
                .sees("0 orders")
                .fill("Placed up to", "")
                .choose("Status", "");
        console.fill("Number, name, e-mail or payment", unpaid.substring(0, 8) + "…")
                .press("Search")
                .sees(unpaid);
    }

    @Test
    void productsAreFoundByPartOfAName() {
        String word = unique("Wool");
        edit(sku, Map.of("name", "Red " + word + " cap"));
        Tab console = atConsole("#/products")
                .fill("Name or SKU", word.toUpperCase(Locale.ROOT))
                .press("Search");
        assertThat(console.page().locator("tbody tr")).hasText(Pattern.compile(sku));
    }

    @Test
    void theSameAdjustmentAfterALostAnswerIsASecondOneAndTooLargeARemovalNamesItsCause() {
        Tab console = atConsole("#/products/" + sku)
                .fill("Units", "10")
                .fill("Reason", "Delivery")
                .with(Network.LOSING_ANSWERS);
        console.press("Adjust stock")
                .press("Stop trying")
                .seesFigure("Total stock", "20")
                .with(Network.GOOD);

        console.press("Adjust stock").sees("The total is now 30");

        console.choose("Change", "-1")
                .fill("Units", "31")
                .fill("Reason", "Lost")
                .press("Adjust stock")
                .sees("Only 30 can be")
                .doesNotSee("held or sold");
    }

    @Test
    void anOperatorsOwnUnansweredSaveIsNoConflict() {
        Tab console = atConsole("#/products/" + sku + "/edit")
                .fill("Price in USD", "25")
                .with(Network.LOSING_ANSWERS);
        console.press("Save changes")
                .press("Stop trying")
                .sees("may or may not")
                .with(Network.GOOD);

        console.fill("Price in USD", "26").press("Save changes").sees("$26.00");
    }

    @Test
    void anOrdersNumberIsNotBlockedButItsBuyerIs() {
        String order = paidOrder();
        Tab console = atConsole("#/blocked-buyers")
                .fill("Buyer", order)
                .fill("Reason", "Resells")
                .press("Block");
        console.sees("That is an order’s number").confirm("Block").sees(buyer.id() + " is blocked");
        console.fill("Buyer", buyer.id())
                .fill("Reason", "Bot")
                .press("Block")
                .sees("The reason “Resells” is now “Bot”");
        operator.http()
                .post("/api/admin/blocked-buyers/removals", Map.of("buyerId", buyer.id()))
                .expect(204);

        console.go("/admin#/orders/" + order)
                .press("Block buyer")
                .fill("Reason", "Again")
                .confirm("Block");

        console.sees(" is blocked").doesNotSee("Block buyer");
        assertThat(operator.all("/api/admin/blocked-buyers?buyerId=" + buyer.id()))
                .singleElement()
                .asString()
                .contains("Again");
    }

    @Test
    void aSecondPersonIsToldWhatTheFirstDidAndARefundOfAParcelAsks() {
        String refunded = paidOrder();
        Tab console = atConsole("#/orders/" + refunded).press("Mark fulfilled").fill("Shipment reference", "mine");
        operator.refund(refunded, false).expect(200);
        console.confirm("Mark fulfilled")
                .sees("Its units were taken out of stock. Nothing more was done. Do not send a parcel");

        String sent = paidOrder();
        console.go("/admin#/orders/" + sent).press("Mark fulfilled").fill("Shipment reference", "theirs");
        operator.http()
                .post("/api/admin/orders/" + sent + "/fulfilment", Map.of("reference", "theirs"))
                .expect(200);
        console.confirm("Mark fulfilled").sees("It was sent as theirs. Nothing more was done");
        console.press("Refund").sees("This order was sent on");
    }

    @Test
    void whatExistsIsNotCreatedAgainAndSlipsAreQuestioned() {
        Tab console = atConsole("#/new-product?sale=" + sale)
                .fill("Name", sku)
                .fill("SKU", sku)
                .fill("Units in stock", "10");
        console.fill("Price in USD", "19.99").press("Create product").sees("already in use");
        console.fill("Price in USD", "0")
                .press("Create product")
                .sees("Sell this for $0.00?")
                .confirm("Go back");

        String id = unique("sale");
        console.go("/admin#/new-sale")
                .fill("Name", "Slip")
                .fill("Sale ID", id)
                .fill("Opens", "2020-01-01T10:00")
                .press("Create sale");
        console.sees("Open the sale now?").confirm("Go back");
        operator.http().get("/api/admin/sales/" + id).expect(404);
        console.press("Create sale").confirm("Open it now").isOn("Slip");

        console.go("/admin#/keys")
                .fill("Name", id)
                .page()
                .getByLabel("Ships orders")
                .check();
        console.with(Network.LOSING_ANSWERS)
                .press("Create key")
                .sees("Still trying")
                .with(Network.GOOD)
                .sees("the answer with its token was lost");
        console.page().locator("td:text('%s'), td b:text('%<s')".formatted(id)).waitFor();
        console.press("Create key").sees("There is already a key named");
    }

    @Test
    void theLogSaysFromWhatToWhatInThePagesLanguage() {
        editSale(sale, Map.of("paused", true, "holdSeconds", 600));
        operator.http()
                .withHeader("Content-Type", "text/csv")
                .post("/api/admin/product-imports", "sku,price\n" + sku + ",25")
                .expect(200);

        Tab console =
                atConsole("#/catalog-changes").sees("Paused No → Yes").sees("Time to pay 15 minutes → 10 minutes");

        console.follow("See the products")
                .sees("Price $19.99 → $25.00")
                .press("中文")
                .sees("价格 US$19.99 → US$25.00");
    }

    @Test
    void anImportTakesTheConsolesLabelsPointsToItsControlsAndShowsItsPreviewOnAPhone() {
        Tab console =
                signIn(newBrowser(new NewContextOptions().setLocale("en-US").setViewportSize(360, 640))
                        .go("/admin#/import"));
        ConsoleIT.upload(
                console,
                "SKU,Total stock,Picture\n%s,12,/cap.svg".formatted(sku).getBytes(UTF_8));

        console.press("Preview")
                .sees("tick “Let the file set the total stock” above")
                .doesNotSee("setTotals");
        console.page().getByLabel("Let the file set").check();
        console.press("Preview");

        assertThat(console.button("Import these changes")).isInViewport();
        console.with(Network.LOSING_ANSWERS)
                .press("Import these changes")
                .sees("Still trying")
                .with(Network.GOOD);
        console.sees("The file has been imported").seesFigure("Changed", "1");
    }

    @Test
    void aDryRunWhoseAnswerIsLostIsPlayedOnce() {
        Tab console = atConsole("#/sales/" + sale).fill("Generated buyers", "2").with(Network.LOSING_ANSWERS);

        console.press("Start a dry run").sees("This shop served 2 buyers").with(Network.GOOD);

        assertThat(console.button("Start a dry run")).isEnabled();
        assertThat(operator.all(dryRuns())).hasSize(1);
    }

    @Test
    void aDryRunIsRefusedByNameWhileAColleaguesIsUnderWay() {
        Tab console = atConsole("#/sales/" + sale).fill("Generated buyers", "2");
        console.page().route("**/dry-runs", request -> {
            // A dry run waits for a real checkout, so this one is still under way when the page's request arrives.
            buyer.buy(sku, 1).expect(201);
            operator.http().post(dryRuns(), Map.of("buyers", 3)).expect(202);
            request.resume();
        });

        console.press("Start a dry run").sees("Another dry run was under way").sees("This shop served 3 buyers");
    }

    @Test
    void whoeverMarksMoneyAsReturnedAfterAColleagueIsToldSo() {
        String order = paidOrder();
        String charge = unique("charge");
        operator.reportPayment(order, charge, Operator.PRICE).expect(409, "ALREADY_PAID");
        String owed = operator.all("/api/admin/refused-payments?orderId=" + order)
                .get(0)
                .get("id")
                .asString();
        Tab console = atConsole("#/refused-payments").press("中文");
        console.page().locator("tr:has-text('%s') button".formatted(charge)).click();
        operator.http().post("/api/admin/refused-payments/" + owed + "/return").expect(200);

        console.confirm("标记已退回").sees(charge + " 标记为已退回。请核对这笔钱是否只退了一次。");
    }

    @Test
    void chineseSentencesFollowEachOtherWithNoSpace() {
        buyer.buy(sku, 8).expect(201);
        Tab console = atConsole("#/products/" + sku).press("中文").sees("库存流水");
        console.field("变更").selectOption(new SelectOption().setLabel("扣减"));

        console.fill("数量", "5").fill("原因", "丢失").press("调整库存").sees("最多只能扣减 2 件。其余 8 件");
    }

    private String dryRuns() {
        return "/api/admin/sales/" + sale + "/dry-runs";
    }

    private String paidOrder() {
        String order = idOf(buyer.buy(sku, 1));
        buyer.pay(order).expect(200);
        return order;
    }
}
