package dev.stockade.system;

import static dev.stockade.system.Operator.PRICE;
import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What each step does to an order, its stock and the record of money. */
class OrderLifeIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Buyer buyer = client.newBuyer();
    private final String charge = unique("charge");
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 9);
    private final String order = buy(1);

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            pay pay                 | 200               | 8 | 0 | 1
            pay pay-again           | ALREADY_PAID      | 8 | 0 | 1
            underpay                | AMOUNT_MISMATCH   | 8 | 1 | 0
            pay cancel              | ORDER_CLOSED      | 8 | 0 | 1
            cancel cancel           | 200               | 9 | 0 | 0
            cancel pay              | ORDER_CLOSED      | 9 | 0 | 0
            lapse pay               | ORDER_CLOSED      | 9 | 0 | 0
            lapse cancel            | ORDER_CLOSED      | 9 | 0 | 0
            lapse extend            | ORDER_CLOSED      | 9 | 0 | 0
            restock                 | NOT_PAID          | 8 | 1 | 0
            pay restock restock     | 200               | 9 | 0 | 0
            pay restock write-off   | ALREADY_REFUNDED  | 9 | 0 | 0
            pay write-off restock   | ALREADY_REFUNDED  | 8 | 0 | 0
            pay restock pay         | 200               | 9 | 0 | 0
            extend extend           | 200               | 8 | 1 | 0
            extend cancel           | 200               | 9 | 0 | 0
            extend give-up          | ORDER_CLOSED      | 8 | 1 | 0
            meddle                  | UNKNOWN_ORDER     | 8 | 1 | 0
            pay extend              | ALREADY_PAID      | 8 | 0 | 1
            fulfil                  | NOT_PAID          | 8 | 1 | 0
            pay fulfil fulfil       | 200               | 8 | 0 | 1
            pay restock fulfil      | NOT_PAID          | 9 | 0 | 0
            """)
    void eachStepHasItsAnswerAndMovesStockOnce(String steps, String lastAnswer, int available, int held, int sold)
            throws SQLException {
        String path = "/api/admin/orders/" + order;
        Answer answer = null;
        for (String step : steps.split(" ", -1)) {
            answer = switch (step) {
                case "pay", "pay-again" -> operator.reportPayment(order, charge + step, PRICE);
                case "underpay" -> operator.reportPayment(order, charge, 1);
                case "cancel" -> operator.http().post(path + "/cancel");
                case "give-up" -> buyer.cancel(order);
                case "meddle" -> client.newBuyer().cancel(order);
                case "restock", "write-off" -> operator.refund(order, step.equals("restock"));
                case "extend" -> operator.http().post(path + "/extension", Map.of("seconds", 60));
                case "fulfil" -> operator.http().post(path + "/fulfilment", Map.of("reference", "parcel"));
                default -> {
                    RunningShop.shared()
                            .database()
                            .execute("update inventory.hold set expires_at = now() where id = '" + order + "'");
                    yield null;
                }
            };
        }

        assertThat(answer.outcome()).isEqualTo(lastAnswer);
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(available, held, sold));
        assertThat(report(sale)).contains("revenue " + sold * PRICE);
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    /** Each step reports the one charge: to this order, another, a closed one or an unknown one, with an amount. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            this:10 this:1999       | 200             |
            this:1999 this:10       | AMOUNT_MISMATCH |
            this:10 this:20         | AMOUNT_MISMATCH | 20
            closed:10 closed:1999   | ORDER_CLOSED    | 1999
            closed:1999 closed:1999 | ORDER_CLOSED    | 1999
            closed:1999 this:1999   | 200             |
            unknown:1999 this:1999  | 200             |
            this:1999 other:1999    | REFERENCE_USED  |
            this:1999 other:10      | REFERENCE_USED  |
            this:1999 closed:1999   | REFERENCE_USED  |
            this:1999 unknown:1999  | REFERENCE_USED  |
            this:0                  | AMOUNT_MISMATCH |
            """)
    void aChargeIsOwedBackOnceAndOnlyIfItPaidNothing(String steps, String lastAnswer, String owed) {
        var orders = Map.of(
                "this",
                order,
                "other",
                buy(1),
                "closed",
                buy(1),
                "unknown",
                UUID.randomUUID().toString());
        buyer.cancel(orders.get("closed")).expect(200);
        String answer = null;
        for (String step : steps.split(" ", -1)) {
            String[] parts = step.split(":", 2);
            answer = operator.reportPayment(orders.get(parts[0]), charge, Integer.parseInt(parts[1]))
                    .outcome();
        }

        assertThat(answer).isEqualTo(lastAnswer);
        assertThat(orders.values().stream()
                        .flatMap(id -> owedFor(id).stream())
                        .map(entry -> entry.get("amount").asString()))
                .containsExactlyElementsOf(Stream.ofNullable(owed).toList());
    }

    @Test
    void aListThatIsOutOfDateCannotReturnAChargeThatHasSincePaid() {
        operator.reportPayment(order, charge, 10).expect(422);
        JsonNode listed = owedFor(order).get(0);
        operator.reportPayment(order, charge, PRICE).expect(200);

        operator.http()
                .post("/api/admin/refused-payments/" + listed.get("id") + "/return")
                .expect(409, "REFERENCE_USED");
    }

    @Test
    void ofOrdersThatRaceForOneChargeOneIsPaid() {
        var orders = Stream.generate(() -> buy(1)).limit(8).toList();

        assertThat(Crowd.of(
                        8,
                        i -> operator.reportPayment(orders.get(i), charge, PRICE)
                                .outcome()))
                .containsOnlyOnce("200")
                .containsOnly("200", "REFERENCE_USED");
    }

    @Test
    void aFreeOrderIsPaidAtOnceAndTakesAPaymentOfNothing() {
        operator.http().patch("/api/admin/products/" + sku, Map.of("price", 0)).expect(200);
        operator.reportPayment(order, charge, PRICE).expect(200);
        String free = buy(2);

        assertThat(buyer.lookUp(free).expect(200).get("status").asString()).isEqualTo("PAID");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(6, 0, 3));
        operator.reportPayment(free, charge, 0).expect(200);
        assertThat(operator.http()
                        .get("/api/admin/order-events?orderId=" + free)
                        .expect(200)
                        .get("items"))
                .map(event -> event.get("type").asString())
                .containsExactly("order.placed", "order.paid");
        operator.refund(free, true).expect(200);
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    @Test
    void aSalesFiguresAndOrdersStayWithItWhenItsProductMovesOn() {
        String next = operator.newSale(Map.of());
        String unpaid = buy(2);
        operator.http()
                .patch("/api/admin/products/" + sku, Map.of("sale", next, "price", 700))
                .expect(200);
        buyer.pay(order).expect(200);
        String later = buyer.pay(buy(3)).expect(200).get("id").asString();

        assertThat(report(sale)).isEqualTo("total 3, available 0, held 2, sold 1, revenue 1999, orders 2");
        assertThat(report(next)).isEqualTo("total 6, available 3, held 0, sold 3, revenue 2100, orders 1");
        assertThat(operator.all("/api/admin/orders?sku=" + sku + "&sale=" + next))
                .map(found -> found.get("id").asString())
                .containsExactly(later);
        assertThat(operator.http()
                        .withHeader("Accept", "text/csv")
                        .get("/api/admin/orders?fulfilled=false&sale=" + sale)
                        .text())
                .contains(order, unpaid)
                .doesNotContain(later);

        operator.refund(order, true).expect(200);
        buyer.cancel(unpaid).expect(200);
        assertThat(report(sale)).isEqualTo("total 0, available 0, held 0, sold 0, revenue 0, orders 2");
    }

    private String buy(int units) {
        return buyer.buy(sku, units).expect(201).get("id").asString();
    }

    private List<JsonNode> owedFor(String orderId) {
        return operator.all("/api/admin/refused-payments?orderId=" + orderId);
    }

    private String report(String saleId) {
        JsonNode report =
                operator.http().get("/api/admin/sales/" + saleId + "/report").expect(200);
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
