package dev.stockade.system.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AfterTheSaleIT extends ShippingTest {
    AfterTheSaleIT() {
        super(RunningShop.shared());
    }

    @Test
    void partRefundsAddUpAndTheLastEndsTheOrder() {
        String id = paid(3);
        JsonNode order = operator.refundPart(
                        id, 2144, List.of(Map.of("sku", nine, "quantity", 1, "restock", false)), "first")
                .expect(200);
        assertThat(order.get("status").asString() + " " + order.get("refunded") + " " + toShip(order))
                .isEqualTo("PAID 2144 2×9");
        assertThat(operator.stock(nine)).isEqualTo(new Operator.Stock(2, 0, 2));
        assertThat(revenue()).isEqualTo(3998);
        operator.refundPart(id, 7290 - 2144 + 1, List.of(), "more").expect(422, "AMOUNT_MISMATCH");
        operator.refundPart(id, 1, List.of(Map.of("sku", nine, "quantity", 3, "restock", true)), "more")
                .expect(400, "INVALID_REQUEST");

        order = operator.refundPart(id, 7290 - 2144, List.of(), "more").expect(200);
        assertThat(order.get("status").asString() + " " + order.get("refunded") + " " + toShip(order))
                .isEqualTo("REFUNDED 7290 ");
        assertThat(operator.stock(nine))
                .as("units that never left go back on sale")
                .isEqualTo(new Operator.Stock(4, 0, 0));
        assertThat(revenue()).isZero();
        assertThat(typesOf(id)).containsExactly("placed", "addressed", "paid", "part_refunded", "refunded");
        assertThat(operator.eventsOf(id))
                .map(event -> event.at("/order/refunded").asLong(0))
                .containsExactly(0L, 0L, 0L, 2144L, 7290L);
    }

    @Test
    void refundsAtOnceNeverAddUpToMoreThanWasPaid() {
        String id = paid(1);
        var outcomes = Crowd.of(
                8, n -> operator.refundPart(id, 1000, List.of(), "key-" + n % 5).outcome());
        assertThat(outcomes).containsOnly("200", "AMOUNT_MISMATCH");
        assertThat(operator.order(id).get("refunded").asLong()).isEqualTo(3000);
        operator.refund(id, true).expect(200);
        assertThat(revenue()).isZero();
        assertThat(operator.stock(nine).available()).isEqualTo(5);
    }

    @Test
    void anExchangeKeepsThePriceAndWorksAfterTheClose() {
        String id = paid(2);
        operator.http().patch("/api/admin/products/" + ten, Map.of("price", 5)).expect(200);
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("closesAt", "2020-01-01T00:00:00Z"))
                .expect(200);
        JsonNode order = operator.exchange(id, nine, ten, "key").expect(200);
        assertThat(toShip(order) + " " + order.get("total") + " "
                        + order.at("/lines/1/options/Size").asString())
                .isEqualTo("1×9 1×10 5146 10");
        assertThat(List.of(operator.stock(nine), operator.stock(ten))).containsOnly(new Operator.Stock(4, 0, 1));
        assertThat(operator.ordersOf(ten)).hasSize(1);
        assertThat(operator.eventsOf(id))
                .map(event -> event.at("/order/lines").size())
                .containsExactly(1, 1, 1, 2);
        assertThat(operator.http()
                        .get("/api/admin/sales/" + sale + "/report/listings")
                        .expect(200)
                        .at("/items/0/variants")
                        .findValues("revenue"))
                .map(JsonNode::asLong)
                .containsExactly(1999L, 1999L);
    }

    @Test
    void ofTwoExchangesForTheLastUnitOneWins() {
        var ids = List.of(paid(1), paid(1));
        operator.adjust(ten, -4, "key").expect(200);
        assertThat(Crowd.of(
                        2, n -> operator.exchange(ids.get(n), nine, ten, "key").outcome()))
                .containsExactlyInAnyOrder("200", "SOLD_OUT");
        assertThat(operator.stock(ten)).isEqualTo(new Operator.Stock(0, 0, 1));
        ids.forEach(id -> operator.fulfil(id, "parcel").expect(200));
    }

    @Test
    void anExchangeAfterTheParcelMakesAnother() {
        String id = paid(2);
        operator.fulfil(id, "first").expect(200);
        assertThat(toShip(operator.exchange(id, nine, ten, "key").expect(200))).isEqualTo("1×10");
        assertThat(operator.all("/api/admin/shipments?sale=" + sale)).hasSize(1);
        operator.fulfil(id, "first").expect(409, "ALREADY_FULFILLED");
        assertThat(toShip(operator.fulfil(id, "second").expect(200))).isEqualTo("1×10");
        assertThat(typesOf(id)).endsWith("fulfilled", "exchanged", "fulfilled");
    }

    @Test
    void theExportComesBackWithTrackingNumbers() {
        String sent = paid(1);
        String refunded = paid(1);
        paid(1);
        operator.http()
                .put("/api/admin/orders/" + sent + "/delivery", Buyer.addressIn("US-CA", "=1+1", email))
                .expect(200);
        String export = operator.http()
                .withHeader("Accept", "text/csv")
                .get("/api/admin/shipments?sale=" + sale)
                .text();
        assertThat(export)
                .contains(sent + ",'=1+1,1 Main Street,,Springfield,CA,01234,US,," + email + ",1,1 x " + nine);
        operator.refund(refunded, true).expect(200);
        String file = export.replaceAll("(" + sent + ".*),,", "$1,0012,https://track.example/0012")
                .replaceAll("(" + refunded + ".*),,", "$1,0013,");

        assertThat(tallyOf(file, "?dryRun=true")).isEqualTo("1 0 1 1");
        assertThat(operator.order(sent).has("fulfilledAt")).isFalse();
        assertThat(tallyOf(file, "")).isEqualTo("1 0 1 1");
        assertThat(tallyOf(file, "")).isEqualTo("0 1 1 1");
        assertThat(operator.order(sent).get("fulfilmentReference").asString()).isEqualTo("0012");
        await().untilAsserted(() -> assertThat(
                        operator.http().get("/api/admin/mail?to=" + email).text())
                .contains("https://track.example/0012"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORDER,9.4E+21", "ORDER,a;ORDER,b", "00000000,a", "1001,a", "ORDER,a,b", "ORDER,\"open"})
    void aFileWithAMistakeShipsNothing(String rows) {
        String good = paid(1);
        send(
                        "Order #,Tracking Number\n" + good + ",fine\n"
                                + rows.replace("ORDER", paid(1)).replace(';', '\n'),
                        "")
                .expect(422, "INVALID_IMPORT");
        assertThat(operator.all("/api/admin/shipments?sale=" + sale)).hasSize(2);
    }

    private String paid(int quantity) {
        String id = addressed(quantity);
        buyer.pay(id).expect(200);
        return id;
    }

    private Answer send(String file, String query) {
        return operator.http()
                .withHeader("Content-Type", "text/csv")
                .post("/api/admin/fulfilment-imports" + query, file);
    }

    private String tallyOf(String file, String query) {
        JsonNode tally = send(file, query).expect(200);
        return Stream.of("fulfilled", "unchanged", "refused", "blank")
                .map(count -> tally.get(count).toString())
                .collect(Collectors.joining(" "));
    }
}
