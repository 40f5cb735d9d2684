package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator.Stock;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class QueueIT extends BrowserTest {

    @Test
    void fromTheQueueToPayment() {
        String sale = operator.newSale(Map.of("opensAt", "2040-01-01T00:00:00Z"));
        String sku = operator.newProduct(sale, 1);
        Tab console = atConsole("#/sales/" + sale + "/edit");
        console.fill("Waiting room: seconds per turn", "600")
                .press("Save changes")
                .sees("10 minutes a turn");

        Tab first = atProduct(sku)
                .press("Join the queue")
                .isOn("You’re in the draw")
                .sees("Opens in");
        operator.http()
                .patch("/api/admin/sales/" + sale, Collections.singletonMap("opensAt", null))
                .expect(200);
        // Its next poll is up to a minute away, and one reload may be answered from before the opening.
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> first.go("/#/queue/" + sale).page().title().contains("It’s your turn"));

        Tab second = atProduct(sku)
                .press("Join the queue")
                .isOn("You’re in the queue")
                .sees("only if enough people ahead");
        Tab third = atProduct(sku).press("Join the queue").sees("Your chances are slim");
        second.page().reload();
        assertThat(second.page().locator(".position b")).hasText("1");
        Tab thirdsOtherTab = anotherTab(third).go("/#/sales/" + sale).follow("See your place");
        assertThat(thirdsOtherTab.page().locator(".position b")).hasText("2");
        assertThat(console.page().locator("td[data-label=Waiting]")).hasText("2");
        assertThat(console.page().locator("td[data-label=Admitted]")).hasText("1");

        first.press("Place order").press("Cancel order").confirm("Cancel order");
        assertThat(second.page()).hasTitle(Pattern.compile("It’s your turn"));
        second.press("Place order").press("Pay $19.99").isOn("Paid");

        third.isOn("Sold out");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(0, 0, 1));
    }

    @Test
    void aBuyerWhoHasPaidQueuesAgainUpToTheLimit() {
        String sale = operator.newSale(Map.of("limitPerBuyer", 2, "waitingRoom", Map.of("turnSeconds", 600)));
        String sku = operator.newProduct(sale, 5);
        Tab guest = newBrowser();
        for (int i = 0; i < 2; i++) {
            guest.go("/#/products/" + sku)
                    .press("Join the queue")
                    .press("Place order")
                    .press("Pay $19.99")
                    .isOn("Paid");
        }

        await().pollInSameThread()
                .until(() -> guest.go("/#/queue/" + sale).page().title().contains("You have ordered"));
        guest.follow("See the sale").press("Join the queue").sees("limit per person");
    }

    @Test
    void aMissedTurnCanBeQueuedForAgain() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 1)));
        Tab guest =
                atProduct(operator.newProduct(sale, 1)).press("Join the queue").isOn("Your turn has passed");
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("waitingRoom", Map.of("turnSeconds", 600)))
                .expect(200);

        guest.press("Join again, at the back").isOn("It’s your turn");
    }

    @Test
    void aTurnIsNotGivenUpForAnotherProductWithoutAsking() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        String wanted = operator.newProduct(sale, 1);
        String other = operator.newProduct(sale, 1);
        Tab guest = atProduct(wanted).press("Join the queue").isOn("It’s your turn");

        guest.go("/#/products/" + other)
                .press("Join the queue")
                .sees("gives up the units")
                .sees("lasts only as long as this one has left")
                .confirm("Keep my place");

        guest.isOn("It’s your turn").sees(wanted);
    }

    @Test
    void aSmallerTurnIsExplainedAndJoiningAgainAsksForTheWholeWish() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        String sku = operator.newProduct(sale, 1);
        Tab guest = atProduct(sku)
                .press("One more")
                .press("One more")
                .press("Join the queue")
                .sees("You asked for 3, and the stock or the limit leaves 1");
        guest.press("Place order").press("Cancel order").confirm("Cancel order").isOn("Order cancelled");
        operator.adjust(sku, 5, "more").expect(200);

        guest.go("/#/queue/" + sale)
                .isOn("Your order was cancelled")
                .press("Join again, at the back")
                .isOn("It’s your turn")
                .sees("$59.97");

        guest.press("Place order")
                .press("Pay $59.97")
                .isOn("Paid")
                .go("/#/queue/" + sale)
                .isOn("ordered and paid");
        operator.refund(operator.ordersOf(sku).get(0).get("id").asString(), true)
                .expect(200);
        editSale(sale, Map.of("closesAt", "2020-01-01T00:00:00Z"));
        guest.isOn("Your order was refunded").sees("The sale has ended").doesNotSee("Join again");
    }

    @Test
    void aTurnIsAnnouncedOnEveryPageAndABlockIsNotTakenForAnOutage() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600), "paused", true));
        String sku = operator.newProduct(sale, 1);
        Buyer buyer = shop.client().newBuyer();
        Tab tab = signedInAs(buyer, "/products/" + sku)
                .press("Join the queue")
                .isOn("paused")
                .follow(sale)
                .isOn(sale);

        editSale(sale, Map.of("paused", false));

        assertThat(tab.page()).hasTitle(Pattern.compile("^It’s your turn"));
        tab.follow("Go to your turn").isOn("It’s your turn");
        operator.http()
                .post("/api/admin/blocked-buyers", Map.of("buyerId", buyer.id(), "reason", "Resells"))
                .expect(200);
        tab.sees("This account cannot buy here").doesNotSee("Reconnecting").doesNotSee("your turn");
    }
}
