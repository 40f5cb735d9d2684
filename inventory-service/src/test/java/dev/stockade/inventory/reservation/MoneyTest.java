package dev.stockade.inventory.reservation;

import static dev.stockade.inventory.RunningInventory.action;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.settle;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MoneyTest {

    private final String charge = unique("charge");
    private final String sale = newSale(Map.of());
    private final String sku = newProduct(20, sale);
    private final String order = order("buyer", sku, 1);

    /** Each step reports the one charge: to this order, another, a closed one or an unknown one, with an amount. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            this:10 this:1000       | Changed         |
            this:1000 this:10       | AMOUNT_MISMATCH |
            this:10 this:20         | AMOUNT_MISMATCH | 20
            closed:10 closed:1000   | ORDER_CLOSED    | 1000
            closed:1000 this:1000   | Changed         |
            unknown:1000 this:1000  | Changed         |
            this:1000 other:1000    | REFERENCE_USED  |
            this:1000 other:10      | REFERENCE_USED  |
            this:1000 closed:1000   | REFERENCE_USED  |
            this:1000 unknown:1000  | REFERENCE_USED  |
            this:0                  | AMOUNT_MISMATCH |
            """)
    void aChargeIsOwedBackOnceAndOnlyIfItPaidNothing(String steps, String lastAnswer, String owed) {
        var orders = Map.of(
                "this",
                order,
                "other",
                order("buyer", sku, 1),
                "closed",
                order("buyer", sku, 1),
                "unknown",
                UUID.randomUUID().toString());
        settle(orders.get("closed"), action("Cancel"));
        String answer = null;
        for (String step : steps.split(" ", -1)) {
            String[] parts = step.split(":", 2);
            answer = pay(orders.get(parts[0]), Integer.parseInt(parts[1]));
        }

        assertThat(answer).isEqualTo(lastAnswer);
        assertThat(orders.values().stream().flatMap(id -> column(owedFor(id), "amount").stream()))
                .containsExactlyElementsOf(Stream.ofNullable(owed).toList());
    }

    @Test
    void aListThatIsOutOfDateCannotReturnAChargeThatHasSincePaid() {
        pay(order, 10);
        long listed = owedFor(order).at("/0/id").asLong();
        pay(order, 1000);

        assertThat(call("POST", "/api/admin/refused-payments/" + listed + "/return", null)
                        .code())
                .isEqualTo("REFERENCE_USED");
    }

    @Test
    void ofOrdersThatRaceForOneChargeOneIsPaid() {
        var orders =
                Stream.generate(() -> order("buyer", newProduct(1), 1)).limit(4).toList();

        assertThat(atOnce(4, i -> pay(orders.get(i), 1000)))
                .containsOnlyOnce("Changed")
                .containsOnly("Changed", "REFERENCE_USED");
    }

    @Test
    void aFreeOrderIsPaidAtOnceAndTakesAPaymentOfNothing() {
        ok("PATCH", "/api/admin/products/" + sku, Map.of("price", 0));
        String free = order("buyer", sku, 2);
        pay(order, 1000);

        assertThat(stockOf(sku)).containsExactly(17, 0, 3);
        assertThat(List.of(pay(free, 0), pay(order("other", sku, 1), 0))).containsOnly("Repeated");
        JsonNode events =
                ok("GET", "/api/admin/order-events?orderId=" + free, null).get("items");
        assertThat(column(events, "type")).containsExactly("order.placed", "order.paid");
        assertThat(settle(free, action("Refund", "restock", true))).isEqualTo("Changed");
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void aSalesFiguresStayWithItWhenItsProductMovesOn() {
        String next = newSale(Map.of());
        String unpaid = order("buyer", sku, 2);
        ok("PATCH", "/api/admin/products/" + sku, Map.of("sale", next, "price", 700));
        pay(order, 1000);
        String later = order("buyer", sku, 3);
        settle(later, action("Pay", "reference", later));

        assertThat(report(sale)).isEqualTo("total 3, available 0, held 2, sold 1, revenue 1000, orders 2");
        assertThat(report(next)).isEqualTo("total 17, available 14, held 0, sold 3, revenue 2100, orders 1");

        settle(order, action("Refund", "restock", true));
        settle(unpaid, action("Cancel"));
        assertThat(report(sale)).isEqualTo("total 0, available 0, held 0, sold 0, revenue 0, orders 2");
    }

    private String pay(String orderId, int amount) {
        return settle(orderId, action("Pay", "reference", charge, "amount", amount));
    }

    private static JsonNode owedFor(String orderId) {
        return ok("GET", "/api/admin/refused-payments?orderId=" + orderId, null).get("items");
    }

    private static String report(String saleId) {
        JsonNode report = ok("GET", "/api/admin/sales/" + saleId + "/report", null);
        return Stream.of("total", "available", "held", "sold", "revenue")
                        .map(figure -> figure + " " + report.get(figure))
                        .collect(Collectors.joining(", "))
                + ", orders "
                + report.get("orders")
                        .valueStream()
                        .mapToInt(bucket -> bucket.get("count").asInt())
                        .sum();
    }
}
