package dev.stockade.inventory.deletion;

import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.Join;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.counter.StockCounters;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeletionsTest {
    private final String sale = newSale(Map.of());
    private final String sku = newProduct(5, sale);
    private final String product = "/api/admin/products/" + sku;

    @Test
    void whatWasOrderedStaysThoughTheOrderIsCancelledAndTheProductMoves() {
        command(order("ann", sku, 1), new HoldCommand.Release());
        ok("PATCH", product, "{\"sale\": null}");

        assertThat(call("DELETE", product, null).code()).isEqualTo("IN_USE");
        assertThat(call("DELETE", "/api/admin/sales/" + sale, null).code()).isEqualTo("IN_USE");
    }

    @Test
    void whatWasQueuedForStays() {
        ok("PATCH", "/api/admin/sales/" + sale, Map.of("waitingRoom", Map.of("turnSeconds", 60), "paused", true));
        ok("POST", "/internal/joins", List.of(new Join(sale, "ann", sku, 1, false)));

        assertThat(call("DELETE", product, null).code()).isEqualTo("IN_USE");
        assertThat(call("DELETE", "/api/admin/sales/" + sale, null).code()).isEqualTo("IN_USE");
    }

    @Test
    void theProductsOfADeletedSaleStayDraftsWhenItIsMadeAgain() {
        assertThat(call("DELETE", "/api/admin/sales/" + sale, null).status()).isEqualTo(204);
        ok("PUT", "/api/admin/sales/" + sale, Map.of("name", "Again"));

        assertThat(ok("GET", product, null).get("sale").isNull()).isTrue();
    }

    @Test
    void aNewProductOwesNothingToADeletedOneOfItsName() {
        var counters = bean(StockCounters.class);
        var key = Set.of(Inputs.keyOf(sku));
        adjust(sku, 1, "recount");
        String oldTag = call("GET", product, null).etag();
        StockLevel old = bean(Products.class).get(sku).level();
        counters.publish(List.of(old));

        assertThat(call("DELETE", product, null).status()).isEqualTo(204);
        assertThat(counters.peek(key)).isEmpty();

        // As if Redis had been away during the deletion.
        counters.publish(List.of(old));
        ok("PUT", product, Map.of("name", "New", "price", 1, "total", 20, "sale", sale));
        adjust(sku, 1, "recount");
        assertThat(call("PATCH", product, Map.of("price", 2), "If-Match", oldTag)
                        .code())
                .isEqualTo("EDIT_CONFLICT");
        order("ann", sku, 1);
        assertThat(counters.peek(key).values()).containsExactly(20);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void aDeletionAndAnOrderNeverBothSucceed() {
        for (int round = 0; round < 10; round++) {
            String itsSale = newSale(Map.of());
            String contested = newProduct(1, itsSale);
            String doomed = round % 2 == 0 ? "products/" + contested : "sales/" + itsSale;

            var outcomes = atOnce(
                    2,
                    i -> i == 0
                            ? reserve(request("ann", contested, 1)).get(0)
                            : Integer.toString(
                                    call("DELETE", "/api/admin/" + doomed, null).status()));

            assertThat(outcomes).isIn(List.of("Changed", "409"), List.of("UNKNOWN_PRODUCT", "204"));
        }
    }
}
