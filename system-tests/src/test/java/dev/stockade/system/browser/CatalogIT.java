package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Pictures;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogIT extends BrowserTest {
    private final String sale = operator.newSale(Map.of());
    private final String listing = operator.newListing(sale, 1, "8", "9", "10");

    @Test
    void aSizeThatGoesIsMarkedAtOnce() {
        Tab tab = newBrowser().go("/listings/" + listing);
        assertThat(tab.value("9")).containsText("Only 1 left");

        sell("9");

        assertThat(tab.value("9")).containsText("Sold out");
        assertThat(tab.value("8")).containsText("Only 1 left");
    }

    @Test
    void theAddressBarHasWhatCanBeSharedAndBackStillWorks() {
        Tab tab = newBrowser().go("/#/sales/" + sale);
        assertThat(tab.page()).hasURL(shop.url() + "/sales/" + sale);
        assertThat(tab.follow("Choose options").isOn(listing).page()).hasURL(shop.url() + "/listings/" + listing);
        assertThat(tab.follow("Cart").isOn("Your cart").page()).hasURL(shop.url() + "/#/cart");

        tab.back().isOn(listing).back().isOn(sale);

        assertThat(tab.go("/#/products/" + listing + "-10").value("10").locator("input"))
                .isChecked();
    }

    @Test
    void aQueuedBuyerWhoseSizeHasGoneSwitchesAndStaysAhead() {
        editSale(sale, Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        Buyer first = join("9");
        Buyer holder = join("10");
        Tab tab = newBrowser()
                .go("/listings/" + listing)
                .pick("9")
                .press("Join the queue")
                .isOn("in the queue")
                .sees("Size: 9");
        Buyer later = join("10");

        await().untilAsserted(
                        () -> first.pay(idOf(first.buy(listing + "-9", 1))).expect(200));
        inspect("queue-switch", tab.isOn("Sold out").sees("You keep your rank"));
        tab.pick("10").isOn("in the queue").sees("Size: 10");
        holder.cancel(idOf(holder.buy(listing + "-10", 1))).expect(200);

        tab.isOn("your turn");
        assertThat(later.http()
                        .get("/api/waiting-room/" + sale)
                        .expect(200)
                        .get("state")
                        .asString())
                .isEqualTo("WAITING");
    }

    @Test
    void theGridKeepsEachProductThroughARenameAndANewOption() {
        sell("9");
        Tab tab = atConsole("#/listings/" + listing + "/edit")
                .fill("Values of option 1", "8\nNine\n10")
                .sees("Was Size: 9")
                .press("Add an option")
                .fill("Option 2", "Colour")
                .fill("Values of option 2", "Red,Blue");
        tab.field("8 / Red").uncheck();
        tab.field("8 / Blue").uncheck();
        tab.field("10 / Blue").uncheck();
        tab.fill("Price: Nine / Blue", "25")
                .fill("Total stock: Nine / Blue", "3")
                .fill("Total stock: Nine / Red", "0");

        tab.press("Save changes").confirm("Delete and save").sees("More units of " + listing + "-9 are held or sold");
        tab.fill("Total stock: Nine / Red", "2")
                .press("Save changes")
                .confirm("Delete and save")
                .seesFigure("Total stock", "6");

        assertThat(operator.http().get("/api/admin/listings/" + listing).json().get("variants"))
                .map(each -> each.get("sku").asString().replace(listing, "") + " "
                        + each.at("/options/Size").asString() + " "
                        + each.at("/options/Colour").asString() + " " + each.get("sold"))
                .containsExactly("-9 Nine Red 1", "-nine-blue Nine Blue 0", "-10 10 Red 0");
    }

    @Test
    void theGridDoesNotUndoARecountThatWasMadeWhileItWasOpen() {
        Tab tab = atConsole("#/listings/" + listing + "/edit").fill("Price of all", "30");

        operator.adjust(listing + "-8", 4, "recount").expect(200);

        tab.press("Save changes").sees("Someone changed this").press("Load the latest");
        assertThat(tab.field("Total stock: 8")).hasValue("5");
    }

    @Test
    void aDroppedPictureIsUploadedAndABadFileIsNamed() {
        Tab tab = atConsole("#/listings/" + listing + "/edit");

        tab.page().locator(".pictures").evaluate("""
                (zone, photo) => {
                  const dataTransfer = new DataTransfer();
                  dataTransfer.items.add(new File(['text'], 'notes.jpg', {type: 'image/jpeg'}));
                  dataTransfer.items.add(new File([Uint8Array.from(atob(photo), (c) => c.charCodeAt(0))], 'a.jpg', {type: 'image/jpeg'}));
                  zone.dispatchEvent(new DragEvent('drop', {dataTransfer}));
                }""", Base64.getEncoder().encodeToString(Pictures.of("jpeg", 50, 50)));

        tab.sees("notes.jpg was not added").press("Save changes").sees("View in shop");
        assertThat(operator.http().get("/api/admin/listings/" + listing).json().get("pictures"))
                .hasSize(1);
    }

    @Test
    void aSaleThatWasUsedIsArchivedAndCopiedAndAMistakeIsDeleted() {
        sell("9");
        editSale(sale, Map.of("limitPerBuyer", 3, "closesAt", "2020-01-01T00:00:00Z", "description", "Again"));
        Tab tab = atConsole("#/sales/" + sale).press("Delete").confirm("Delete").sees("End it and archive it instead");

        tab.press("Archive").sees("Take out of the archive");
        newBrowser().go("/sales/" + sale).isOn("Nothing here");

        String copy = unique("copy");
        tab.follow("Copy for next time")
                .fill("Sale ID", copy)
                .press("Create sale")
                .sees("Limit per buyer 3")
                .isOn("Open");
        assertThat(operator.http()
                        .get("/api/admin/sales/" + copy)
                        .json()
                        .get("description")
                        .asString())
                .isEqualTo("Again");
        tab.press("Delete").confirm("Delete").isOn("Sales").sees("has been deleted");
        operator.http().get("/api/admin/sales/" + copy).expect(404);
    }

    private void sell(String size) {
        Buyer buyer = shop.client().newBuyer();
        buyer.pay(idOf(buyer.buy(listing + "-" + size, 1))).expect(200);
    }

    private Buyer join(String size) {
        Buyer buyer = shop.client().newBuyer();
        buyer.http()
                .post("/api/waiting-room/" + sale, Buyer.line(listing + "-" + size, 1))
                .expect(200);
        return buyer;
    }
}
