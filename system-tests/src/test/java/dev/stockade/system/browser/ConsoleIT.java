package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator.Stock;
import java.nio.charset.Charset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ConsoleIT extends BrowserTest {

    @Test
    void anOperatorsDay() {
        String sale = unique("spring");
        String sku = unique("cap");
        Tab console = atConsole("");

        console.follow("New sale")
                .fill("Name", "Spring drop")
                .fill("Sale ID", sale)
                .fill("Limit per buyer", "3");
        console.press("Create sale").isOn("Spring drop").follow("New product").isOn("New product");
        console.fill("Name", "Wool cap").fill("SKU", sku).fill("Units in stock", "10");
        console.fill("Price in USD", "1,000").press("Create product").sees("Write it like 12.99");
        console.fill("Price in USD", "19,90")
                .press("Create product")
                .isOn("Wool cap")
                .sees("$19.90");
        console.fill("Units", "5").fill("Reason", "Second delivery").press("Adjust stock");
        console.seesFigure("Total stock", "15").sees("Second delivery");

        console.follow(sale).isOn("Spring drop");
        Buyer payer = shop.client().newBuyer();
        Buyer ditherer = shop.client().newBuyer();
        String paid = payer.buy(sku, 2).expect(201).get("id").asString();
        payer.pay(paid).expect(200);
        String unpaid = ditherer.buy(sku, 1).expect(201).get("id").asString();
        console.seesFigure("Available", "12").seesFigure("Held", "1").seesFigure("Sold", "2");
        console.seesFigure("Revenue", "$39.80").sees("2 in the period shown");

        console.press("Pause").sees("No new order is taken");
        payer.buy(sku, 1).expect(409, "SALE_PAUSED");
        console.press("Resume").sees("no longer paused");

        console.follow("Orders").isOn("Orders").fill("Buyer", ditherer.id()).press("Search");
        assertThat(console.page().locator("tbody tr")).hasCount(1);
        var export = console.page().waitForDownload(() -> console.press("Export CSV"));
        assertThat(export.path()).content(UTF_8).contains(unpaid).doesNotContain(paid);
        console.page().locator("tbody a").click();
        console.press("Cancel order").confirm("Cancel order").isOn("Cancelled");

        console.follow("Orders")
                .isOn("Orders")
                .fill("Number, name, e-mail or payment", paid)
                .press("Search")
                .press("Refund");
        console.field("Take the units out of stock").check();
        console.confirm("Refund").isOn("Refunded");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(13, 0, 0));

        console.follow("Audit")
                .isOn("Audit")
                .fill("SKU", sku)
                .press("Run the audit")
                .sees("Every unit is accounted for");
    }

    @Test
    void aCrowdOfAThousandGetsExactlyTheHundredUnits() {
        String sale = operator.newSale(Map.of("limitPerBuyer", 2));
        String sku = operator.newProduct(sale, 100);
        Tab console = atConsole("#/sales/" + sale).press("Send a crowd");

        console.page().getByText("buyers got a unit").waitFor(new Locator.WaitForOptions().setTimeout(180_000));

        console.sees("100 of 1,000 buyers got a unit").seesFigure("Available", "0");
        assertThat(operator.ordersOf(sku).stream().map(order -> order.get("buyerId")))
                .hasSize(100)
                .doesNotHaveDuplicates();
    }

    @Test
    void aDryRunShowsItsResultAlsoAfterAReloadAndTakesNoStock() {
        String sale = operator.newSale(Map.of("limitPerBuyer", 1));
        String sku = operator.newProduct(sale, 40);
        Tab console =
                atConsole("#/sales/" + sale).fill("Generated buyers", "300").press("Start a dry run");

        console.page()
                .getByText("This shop served 300 buyers in")
                .waitFor(new Locator.WaitForOptions().setTimeout(180_000));
        console.page().reload();

        console.sees("This shop served 300 buyers in").sees("260").seesFigure("Available", "40");
        assertThat(operator.ordersOf(sku)).isEmpty();
    }

    @Test
    void aStaleFormCannotOverwriteSomeoneElsesEdit() {
        String sku = operator.newProduct(1);
        Tab console = atConsole("#/products/" + sku + "/edit").fill("Name", "Mine");
        edit(sku, Map.of("price", 500));

        console.press("Save changes").sees("Someone changed this");
        assertThat(product(sku).get("name").asString()).isEqualTo(sku);

        console.press("Load the latest");
        assertThat(console.field("Price in USD")).hasValue("5.00");
        console.fill("Name", "Mine").press("Save changes").isOn("Mine").sees("$5.00");
    }

    @Test
    void timesAreTypedInTheOperatorsZoneAndNeverGuessed() {
        String sale = operator.newSale(Map.of("opensAt", "2040-01-01T09:00:30Z"));
        var inBerlin = new NewContextOptions().setLocale("en-US").setTimezoneId("Europe/Berlin");
        Tab console = signIn(newBrowser(inBerlin).go("/admin#/sales/" + sale + "/edit"));
        assertThat(console.field("Opens")).hasValue("2040-01-01T10:00");

        console.fill("Closes", "2040-10-28T02:30").press("Save changes").sees("comes twice or never");
        console.fill("Closes", "2040-07-01T12:00").press("Save changes").isOn(sale);

        JsonNode saved = operator.http().get("/api/admin/sales/" + sale).expect(200);
        assertThat(saved.get("opensAt").asString()).isEqualTo("2040-01-01T09:00:30Z");
        assertThat(saved.get("closesAt").asString()).isEqualTo("2040-07-01T10:00:00Z");
    }

    @Test
    void anImportIsCheckedThenPreviewedThenMade() {
        String sku = unique("shoe");
        String old = operator.newProduct(1);
        Tab console = atConsole("#/import");

        upload(console, "sku;name;price;total\n%s;Shoe;cheap;3\n".formatted(sku).getBytes(UTF_8));
        console.press("Preview").sees("The file has mistakes");
        assertThat(console.page().locator("td[data-label=Row]")).hasText("2");

        String file = "sku;name;price;total\n%s;跑鞋;19,90;3\n%s;;25;\n".formatted(sku, old);
        upload(console, file.getBytes(Charset.forName("GBK")));
        console.choose("Character set", "GB18030").press("Preview").sees("跑鞋");
        console.seesFigure("New", "1").seesFigure("Changed", "1").sees("19.99").sees("25.00");
        operator.http().get("/api/admin/products/" + sku).expect(404);

        edit(old, Map.of("price", 777));
        console.press("Import these changes").sees("changed since the preview").sees("7.77");
        operator.http().get("/api/admin/products/" + sku).expect(404);

        console.press("Import these changes").sees("The file has been imported");
        assertThat(product(sku).get("name").asString()).isEqualTo("跑鞋");
        assertThat(product(old).get("price").asInt()).isEqualTo(2500);
    }

    static void upload(Tab console, byte[] file) {
        console.field("CSV file").setInputFiles(new FilePayload("products.csv", "text/csv", file));
    }

    private JsonNode product(String sku) {
        return operator.http().get("/api/admin/products/" + sku).expect(200);
    }
}
