package dev.stockade.system.browser;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.ShopClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The console as each role has it. */
class RolesIT extends BrowserTest {

    private final ShopClient client = shop.client();
    private final String email = unique("kim") + "@shop.example";

    @Test
    void supportRemovesLookalikesAndTheNextInLineGetsTheUnits() {
        String sale = operator.newSale(
                Map.of("name", "Ridge Boot", "waitingRoom", Map.of("turnSeconds", 600), "limitPerBuyer", 1));
        String sku = operator.newProduct(sale, 2);
        String name = unique("reseller");
        var group = Stream.of("", "+1", "+2")
                .map(tag -> client.signInByEmail(name + tag + "@example.com"))
                .toList();
        group.forEach(buyer -> buyer.join(sale, sku).expect(200));
        group.get(0).awaitPlace(sale, "ADMITTED");
        group.get(0).pay(idOf(group.get(0).buy(sku, 1))).expect(200);
        Tab next = atProduct(sku).press("Join the queue").isOn("in the queue");
        Tab removed = signedInAs(group.get(2), "/queue/" + sale).isOn("in the queue");
        client.signIn("<b id=injected>").join(sale, sku).expect(200);

        Tab owner = atConsole("#/staff")
                .fill("E-mail address", email)
                .press("Add to staff")
                .sees("Choose a role");
        owner.page().getByLabel("Support").check();
        inspect("console-staff", owner.press("Add to staff").sees(email + " can now sign in"));
        inspect("console-sign-in-rules", owner.go("/admin#/sign-in-rules"));
        Tab support = askForCode();
        inspect(
                "console-code",
                support.fill("Ten-digit code", "1234567890").press("Sign in").sees("That code is wrong"));
        support.fill("Ten-digit code", client.latestCodeFor(email))
                .press("Sign in")
                .isOn("Orders");
        seesSections(support, "Orders", "Buyers", "Access");

        inspect(
                "console-entrants",
                support.follow("Buyers").isOn("Buyers").choose("Sale", sale).sees("<b id=injected>"));
        support.follow("Lookalikes")
                .page()
                .getByLabel("3 buyers share a mailbox")
                .check();
        inspect("console-lookalikes", support.sees("3 selected"));
        inspect("console-bulk-steps", chooseSteps(support));
        inspect("console-bulk-preview", support.confirm("Preview").sees("Orders refunded: 1 ($19.99)"));
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(0, 1, 1));
        support.with(Network.LOSING_ANSWERS)
                .confirm("Start")
                .press("Stop trying")
                .sees("may or may not")
                .with(Network.GOOD);
        chooseSteps(support).confirm("Preview").confirm("Start");
        inspect(
                "console-bulk-result",
                support.sees("Finished: 3 of 3")
                        .sees("Orders refunded: 1 ($19.99)")
                        .sees(email));

        next.isOn("your turn").press("Place order").isOn("reserved");
        inspect("queue-removed", removed.isOn("no longer in this queue"));
        assertThat(operator.all("/api/admin/sales/" + sale + "/bulk-actions")).hasSize(1);
        inspect("console-bulk-actions", support.follow("Bulk actions").sees("One reseller"));
        support.follow("Lookalikes").sees("No two entrants");
        support.follow("Entrants")
                .fill("E-mail or buyer", group.get(2).id())
                .press("Search")
                .doesNotSee(name + "+1")
                .press("Put back");
        removed.isOn("in the queue");
        owner.go("/admin#/access-changes")
                .sees("Bulk action started")
                .sees("Place put back")
                .sees("Person added");
    }

    @Test
    void theConsoleFollowsARoleAndEndsWithARemoval() {
        String id = operator.addStaff(email, "merchandiser");
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 5);
        Buyer ann = client.newBuyer();
        String order = idOf(ann.buy(sku, 1));
        ann.pay(order).expect(200);
        askForCode();
        Tab tab = newBrowser();
        var refused = new ArrayList<String>();
        tab.page().onResponse(answer -> {
            if (answer.status() == 403) {
                refused.add(answer.url());
            }
        });

        tab.go(client.latestMailTo(email).replaceFirst("(?s).*?https?://[^/]+(/admin#\\S+).*", "$1"))
                .isOn("Sales");
        seesSections(tab, "Sales", "Products", "Import", "Audit");
        for (String page : List.of(
                "sales/" + sale,
                "sales/" + sale + "/edit",
                "sales/" + sale + "/codes",
                "products/" + sku,
                "listings",
                "new-listing",
                "import",
                "catalog-changes")) {
            tab.go("/admin#/" + page).doesNotSee("not for your role");
            PlaywrightAssertions.assertThat(
                            tab.page().locator("a[href^='#/orders'], a[href^='#/audit'], a[href^='#/access']"))
                    .hasCount(0);
        }
        inspect("console-not-yours", tab.go("/admin#/orders/" + order).isOn("not for your role"));

        changeRole(id, "warehouse");
        tab.sees("Mark fulfilled")
                .doesNotSee("Refund")
                .doesNotSee("Block buyer")
                .doesNotSee("Erase");
        seesSections(tab, "Orders");
        tab.go("/admin").sees("Pick list").follow("Tracking").isOn("Orders");

        changeRole(id, "support");
        seesSections(tab, "Orders", "Buyers", "Access");
        tab.go("/admin#/orders/" + order)
                .sees("Block buyer")
                .doesNotSee("Mark fulfilled")
                .doesNotSee("Erase")
                .follow("Exchange")
                .isOn("Exchange");
        tab.go("/admin#/blocked-buyers").doesNotSee("Keys");
        assertThat(refused).as("calls that the role may not make").isEmpty();

        Tab owner = atConsole("#/staff");
        owner.page()
                .locator("tr")
                .filter(new Locator.FilterOptions().setHasText(email))
                .getByText("Remove")
                .click();
        owner.confirm("Remove");
        tab.isOn("Sign in").sees("Your sign-in has ended");
    }

    private Tab askForCode() {
        return newBrowser()
                .go("/admin")
                .fill("E-mail address", email)
                .press("Send me a code")
                .isOn("Check your mail");
    }

    private void changeRole(String id, String role) {
        operator.http().patch("/api/admin/staff/" + id, Map.of("role", role)).expect(200);
    }

    private static void seesSections(Tab tab, String... sections) {
        PlaywrightAssertions.assertThat(tab.page().locator(".side nav a")).hasText(sections);
    }

    private static Tab chooseSteps(Tab tab) {
        tab.press("Act on them").fill("Reason", "One reseller");
        Stream.of("Remove from the queue", "Cancel and refund")
                .forEach(step -> tab.page().getByLabel(step).check());
        return tab;
    }
}
