package dev.stockade.inventory.catalog;

import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.contracts.HoldCommand;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class CatalogTest {

    private final String sale = "/api/admin/sales/" + unique("Sale");

    @Test
    void aRepeatedCreationIsAnsweredAndADifferentOneRefused() {
        assertThat(call("PUT", sale, Map.of("name", "Drop", "opensAt", "2030-01-31T19:00:00+01:00"))
                        .status())
                .isEqualTo(201);
        var repeated = call(
                "PUT",
                sale.toLowerCase(Locale.ROOT),
                Map.of("name", "Drop", "opensAt", "2030-01-31T18:00:00Z", "holdSeconds", 900));
        assertThat(repeated.status()).isEqualTo(200);
        assertThat(sale).endsWith(repeated.body().get("id").asString());
        assertThat(repeated.body().get("state").asString()).isEqualTo("UPCOMING");
        assertThat(call("PUT", sale, Map.of("name", "Other")).code()).isEqualTo("ALREADY_EXISTS");
    }

    @Test
    void aPatchKeepsWhatItLeavesOutAndClearsWhatIsNull() {
        ok(
                "PUT",
                sale,
                Map.of("name", "Drop", "limitPerBuyer", 2, "holdSeconds", 60, "waitingRoom", Map.of("turnSeconds", 9)));
        JsonNode patched = ok("PATCH", sale, "{\"limitPerBuyer\": null}");
        assertThat(patched.has("limitPerBuyer")).isFalse();
        assertThat(patched.get("holdSeconds").asInt()).isEqualTo(60);
        assertThat(patched.at("/waitingRoom/turnSeconds").asInt()).isEqualTo(9);
        assertThat(call("PATCH", sale, "{\"name\": null}").body().get("detail").asString())
                .isEqualTo("name is required.");
    }

    @Test
    void theTagFollowsEditsAndNotPurchases() {
        String sku = newProduct(5);
        String product = "/api/admin/products/" + sku;
        String tag = call("GET", product, null).etag();
        order("buyer", sku, 1);
        assertThat(call("PATCH", product, Map.of("price", 5), "If-Match", tag).status())
                .isEqualTo(200);
        assertThat(call("PATCH", product, Map.of("price", 5), "If-Match", tag).status())
                .as("a repeat")
                .isEqualTo(200);
        assertThat(call("PATCH", product, Map.of("price", 6), "If-Match", tag).code())
                .isEqualTo("EDIT_CONFLICT");
        assertThat(call("PATCH", product, Map.of("price", 7), "If-Match", "*").status())
                .isEqualTo(200);
    }

    @Test
    void aDraftCannotBeSeenOrBought() {
        String sku = newProduct(5);
        ok("PATCH", "/api/admin/products/" + sku, "{\"sale\": null}");
        assertThat(call("GET", "/api/products/" + sku, null).code()).isEqualTo("UNKNOWN_PRODUCT");
        assertThat(reserve(request("buyer", sku, 1))).containsExactly("UNKNOWN_PRODUCT");
    }

    @Test
    void anAdjustmentIsMadeOnceAndMovementsExplainEveryUnit() {
        String sku = newProduct(5);
        assertThat(atOnce(4, i -> adjust(sku, 3, "same").status())).containsOnly(200);
        assertThat(adjust(sku, 4, "same").code()).isEqualTo("KEY_REUSED");
        command(order("buyer", sku, 2), new HoldCommand.Release());
        var kinds = new ArrayList<String>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = ok("GET", "/api/admin/products/" + sku + "/movements?limit=3&cursor=" + cursor, null);
            page.get("items")
                    .forEach(each -> kinds.add(each.get("kind").asString() + " " + each.get("quantity") + " "
                            + each.path("actor").asString("-")));
            cursor = page.get("next").isNull() ? null : page.get("next").asString();
        }
        assertThat(kinds).containsExactly("CREATED 5 operator", "ADJUSTED 3 operator", "HELD 2 -", "CANCELLED 2 -");

        String newestFirst = "/api/admin/products/" + sku + "/movements?newestFirst=true&limit=3";
        JsonNode latest = ok("GET", newestFirst, null);
        assertThat(column(latest.get("items"), "kind")).containsExactly("CANCELLED", "HELD", "ADJUSTED");
        JsonNode rest = ok("GET", newestFirst + "&cursor=" + latest.get("next").asString(), null);
        assertThat(column(rest.get("items"), "kind")).containsExactly("CREATED");
    }

    @Test
    void everyEditNamesWhoMadeItAndARefusedOneLeavesNoTrace() {
        String sku = newProduct(5);
        adjust(sku, 1, "k");
        ok("PATCH", "/api/admin/products/" + sku, Map.of("price", 5));
        adjust(sku, -99, "too much");
        JsonNode changes = ok("GET", "/api/admin/catalog-changes?limit=4", null).get("items");
        assertThat(column(changes, "action"))
                .containsExactly("product.changed", "stock.adjusted", "product.created", "sale.created");
        assertThat(column(changes, "actor")).containsOnly("operator");
    }

    @Test
    void theCurrencyOfStoredPricesCannotBeChanged() {
        assertThatThrownBy(() -> new ShopCurrency(new ShopCurrency.Settings("JPY"), bean(JdbcClient.class))
                        .afterSingletonsInstantiated())
                .hasMessageStartingWith("Set STOCKADE_CURRENCY to USD");
    }
}
