package dev.stockade.inventory.checkout;

import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class UnpaidOrdersTest {

    private final String buyer = unique("buyer");
    private final String sale = newSale(Map.of());
    private final String sku = newProduct(1000, sale);

    @Test
    void fiveInAnHourStopABuyerInThatSaleAlone() {
        var first = request(buyer, sku, 1);
        reserve(first);
        cancel(first.get("id").asString(), "buyer");
        for (int i = 0; i < 3; i++) {
            cancel(order(buyer, sku, 1), "buyer");
        }
        cancel(order(buyer, sku, 1), "operator");
        String last = order(buyer, sku, 1);
        lapse(last);
        command(last, new HoldCommand.Release());

        assertThat(reserve(request(buyer, sku, 1), first, request("other", sku, 1), request(buyer, newProduct(1), 1)))
                .containsExactly("TOO_MANY_UNPAID", "Unchanged", "Changed", "Changed");

        sql(
                "update buyer_units set unpaid_at[5] = now() - interval '61 minutes' where buyer_id = ? and sale_key = lower(?)",
                buyer,
                sale);
        order(buyer, sku, 1);
    }

    @Test
    void nullTurnsTheRuleOffAndAnotherEditLeavesItOff() {
        String path = "/api/admin/sales/" + sale;
        assertThat(ok("GET", path, null).get("maxUnpaidOrders").asInt()).isEqualTo(5);
        ok("PATCH", path, "{\"maxUnpaidOrders\": null}");
        assertThat(ok("PATCH", path, Map.of("name", "Other")).has("maxUnpaidOrders"))
                .isFalse();
        assertThat(ok("PUT", path + "-2", "{\"name\": \"n\", \"maxUnpaidOrders\": null}")
                        .has("maxUnpaidOrders"))
                .isFalse();

        for (int i = 0; i < 7; i++) {
            cancel(order(buyer, sku, 1), "buyer");
        }
    }

    @Test
    void aBuyerHasAtMost500OpenHoldsHoweverTheyRace() {
        var skus = List.of(sku, newProduct(1000, sale), newProduct(1000, sale));
        String paid = order(buyer, sku, 1);
        var outcomes = atOnce(
                3,
                i -> reserve(Stream.generate(() -> request(buyer, skus.get(i), 1))
                        .limit(200)
                        .toArray(ObjectNode[]::new)));

        assertThat(outcomes.stream()
                        .flatMap(List::stream)
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting())))
                .isEqualTo(Map.of("Changed", 499L, "TOO_MANY_UNPAID", 101L));
        command(paid, new HoldCommand.Confirm());
        assertThat(reserve(request(buyer, sku, 1), request(buyer, sku, 1)))
                .containsExactly("Changed", "TOO_MANY_UNPAID");
    }

    private static void cancel(String order, String actor) {
        assertThat(command(order, new HoldCommand.Release(), actor)).isEqualTo("Changed RELEASED");
    }
}
