package dev.stockade.inventory.listing;

import static dev.stockade.inventory.RunningInventory.JSON;
import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.RunningInventory;
import dev.stockade.support.Inputs;
import dev.stockade.support.Paging;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ListingsTest {
    private final String sale = newSale(Map.of());
    private final String id = unique("Clog");
    private final String url = "/api/admin/listings/" + id;

    @Test
    void buyersSeeTheVariantsInTheMerchantsOrderWithoutDrafts() {
        ok("PUT", url, listing("Clog", "9", "10", "8", "7"));
        assertThat(call("GET", "/api/listings/" + id, null).code()).isEqualTo("UNKNOWN_LISTING");
        List.of("10", "8", "9").forEach(size -> put(size, size, sale));
        put("7", "7", null);
        order("ann", id + "-8", 2);

        JsonNode shown = ok("GET", "/api/listings?sale=" + sale, null).at("/items/0");

        assertThat(shown).isEqualTo(ok("GET", "/api/listings/" + id, null));
        assertThat(shown.get("variants"))
                .map(each -> each.at("/options/Size").asString() + " "
                        + each.get("state").asString() + " "
                        + each.get("imageUrl").asString())
                .containsExactly("9 IN_STOCK /a.jpg", "10 IN_STOCK /a.jpg", "8 ALL_HELD /a.jpg");
        assertThat(ok("GET", "/api/products?alone=true&sale=" + sale, null).get("items"))
                .isEmpty();
    }

    @Test
    void aProductNeedsValuesOfItsOwnThatTheListingHas() {
        ok("PUT", url, listing("Clog", "8", "9"));

        assertThat(atOnce(4, i -> put("twin" + i, "8", sale).code()))
                .containsOnlyOnce("")
                .containsOnly("", "ALREADY_EXISTS");
        assertThat(put("big", "13", sale).code()).isEqualTo("INVALID_REQUEST");
        assertThat(call("GET", "/api/admin/products/" + id + "-big", null).status())
                .isEqualTo(404);
        assertThat(call("PATCH", url, listing("Clog", "9")).body().get("detail").asString())
                .contains("the Size \"8\"");
        assertThat(call("PATCH", url, Map.of("options", List.of())).code()).isEqualTo("INVALID_REQUEST");
    }

    @Test
    void aProductFollowsItsListingsNameUntilItLeaves() {
        ok("PUT", url, listing("Clog", "8"));
        put("8", "8", sale);
        ok("PATCH", url, Map.of("name", "Mule"));

        JsonNode alone = ok("PATCH", "/api/admin/products/" + id + "-8", "{\"listing\": null}");

        assertThat(alone.get("name").asString()).isEqualTo("Mule");
        assertThat(alone.propertyNames()).doesNotContain("listing", "options");
    }

    @Test
    void aGridIsSavedWholeAndOnlyOverWhatWasRead() {
        var first = grid(null, listing("Clog", "8", "9"), variant("a", "8", 5), variant("b", "9", 5));
        assertThat(call("PUT", url + "/grid", first).status()).isEqualTo(201);
        String version = ok("PUT", url + "/grid", first).get("gridVersion").asString();
        order("ann", id + "-a", 3);

        var tooFew = grid(version, listing("Mule", "8", "9"), variant("b", "9", 7), variant("a", "8", 2));
        assertThat(call("PUT", url + "/grid", tooFew).code()).isEqualTo("TOTAL_BELOW_COMMITTED");
        assertThat(call("PUT", url + "/grid", grid(version, listing("Clog", "9"), variant("b", "9", 7)))
                        .code())
                .isEqualTo("IN_USE");
        assertThat(stockOf(id + "-b")).containsExactly(5, 0, 0);

        var swapped = grid(version, listing("Mule", "8", "9"), variant("a", "9", 6), variant("b", "8", 5));
        JsonNode saved = ok("PUT", url + "/grid", swapped);
        assertThat(ok("PUT", url + "/grid", swapped)).as("a repeat").isEqualTo(saved);
        assertThat(column(saved.get("variants"), "sku")).containsExactly(id + "-b", id + "-a");
        assertThat(column(saved.get("variants"), "name")).containsOnly("Mule");
        assertThat(stockOf(id + "-a")).containsExactly(3, 3, 0);
        assertThat(findingsOf(id + "-a")).isEmpty();

        adjust(id + "-b", 1, "recount");
        var stale = grid(
                saved.get("gridVersion").asString(),
                listing("Mule", "8", "9"),
                variant("a", "9", 6),
                variant("b", "8", 5));
        assertThat(call("PUT", url + "/grid", stale).code()).isEqualTo("EDIT_CONFLICT");
        assertThat(call("PUT", url + "/grid", first).code()).isEqualTo("ALREADY_EXISTS");
    }

    @Test
    void aGridTakesOverNoOtherProduct() {
        ok("PUT", "/api/admin/products/" + id + "-a", Map.of("name", "Other", "price", 1, "total", 1));

        assertThat(call("PUT", url + "/grid", grid(null, listing("Clog", "8"), variant("a", "8", 5)))
                        .code())
                .isEqualTo("ALREADY_EXISTS");
        assertThat(call("GET", url, null).status()).isEqualTo(404);
    }

    @Test
    void theProductsOfADeletedListingKeepTheirValuesInTheirNames() {
        ok("PUT", url, listing("Clog", "8"));
        put("8", "8", sale);

        assertThat(call("DELETE", url, null).status()).isEqualTo(204);

        assertThat(ok("GET", "/api/products/" + id + "-8", null).get("name").asString())
                .isEqualTo("Clog (8)");
    }

    @Test
    void anUnlistedSaleIsFoundOnlyByItsAddressAndAnArchivedOneNotAtAll() {
        ok("PUT", url, listing("Clog", "8"));
        put("8", "8", sale);
        var addresses = List.of(
                "sales/" + sale,
                "listings/" + id,
                "products/" + id + "-8",
                "products?sale=" + sale,
                "listings?sale=" + sale);
        Supplier<List<Boolean>> listed = () -> Stream.of("sales", "listings", "products")
                .map(list -> {
                    String before =
                            Inputs.keyOf(list.equals("sales") ? sale : id).replaceFirst(".$", "");
                    return ok("GET", "/api/" + list + "?cursor=" + Paging.cursorOf(before), null)
                            .toString()
                            .contains(sale);
                })
                .toList();
        assertThat(listed.get()).containsOnly(true);

        ok("PATCH", "/api/admin/sales/" + sale, Map.of("visibility", "UNLISTED"));
        assertThat(listed.get()).containsOnly(false);
        assertThat(addresses)
                .map(path -> call("GET", "/api/" + path, null).status())
                .containsOnly(200);

        assertThat(call("PATCH", "/api/admin/sales/" + sale, Map.of("visibility", "ARCHIVED"))
                        .code())
                .isEqualTo("INVALID_REQUEST");
        ok("PATCH", "/api/admin/sales/" + sale, Map.of("visibility", "ARCHIVED", "closesAt", "2020-01-01T00:00:00Z"));
        assertThat(listed.get()).containsOnly(false);
        assertThat(addresses)
                .map(path -> call("GET", "/api/" + path, null).status())
                .containsOnly(404);
        assertThat(call("PATCH", "/api/admin/sales/" + sale, "{\"closesAt\": null}")
                        .code())
                .isEqualTo("INVALID_REQUEST");
    }

    @Test
    void aListingOnOpenSaleDoesNotGiveAwayAnUnlistedOne() {
        String secret = newSale(Map.of("visibility", "UNLISTED"));
        ok("PUT", url, listing("Clog", "8", "9"));
        put("8", "8", sale);
        put("9", "9", secret);

        assertThat(ok("GET", "/api/listings/" + id, null).findValuesAsString("sale"))
                .containsExactly(sale);
        assertThat(ok("GET", "/api/listings/" + id + "?sale=" + secret, null).findValuesAsString("sale"))
                .containsExactly(secret);
    }

    private RunningInventory.Answer put(String suffix, String size, String inSale) {
        var product = JSON.createObjectNode()
                .put("name", "Clog")
                .put("price", 900)
                .put("total", 2)
                .put("sale", inSale)
                .put("listing", id);
        product.putObject("options").put("Size", size);
        return call("PUT", "/api/admin/products/" + id + "-" + suffix, product);
    }

    private static Map<String, Object> listing(String name, String... sizes) {
        return Map.of(
                "name",
                name,
                "pictures",
                List.of("/a.jpg"),
                "options",
                List.of(Map.of("name", "Size", "values", sizes)));
    }

    private Object variant(String suffix, String size, int total) {
        return Map.of(
                "sku", id + "-" + suffix, "options", Map.of("Size", size), "price", 900, "total", total, "sale", sale);
    }

    private static Object grid(String version, Object listing, Object... variants) {
        return JSON.createObjectNode()
                .put("version", version)
                .putPOJO("listing", listing)
                .putPOJO("variants", variants);
    }
}
