package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Debugger;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BulkActionsIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String key = unique("key");

    @Test
    void theUnitsOfAWholeGroupGoToTheNextInLineAndToNoneOfThem() {
        String sale = operator.newSale(Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        String sku = operator.newProduct(sale, 5);
        var group = Crowd.of(6, n -> client.newBuyer());
        var honest = Crowd.of(5, n -> client.newBuyer());
        Stream.concat(group.stream(), honest.stream())
                .forEach(buyer -> buyer.join(sale, sku).expect(200));
        var orders = group.subList(0, 4).stream()
                .map(buyer -> {
                    buyer.awaitPlace(sale, "ADMITTED");
                    return buyer.buy(sku, 1).expect(201).get("id").asString();
                })
                .toList();
        IntStream.of(1, 2, 3).forEach(n -> group.get(n).pay(orders.get(n)).expect(200));
        operator.refundPart(orders.get(2), 99, List.of(), "part").expect(200);
        operator.fulfil(orders.get(3), "parcel").expect(200);
        var form = Operator.bulk(sale, group, "remove", "refund");

        JsonNode preview = operator.http()
                .post("/api/admin/bulk-previews", form)
                .expect(200)
                .get("items");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(0, 2, 3));
        var results = operator.resultsOf(operator.startBulk(form, key));

        assertThat(results)
                .containsExactlyElementsOf(preview)
                .map(BulkActionsIT::gist)
                .containsExactly("1 0 0 0", "0 1 1999 0", "0 1 1900 0", "0 0 0 1", "0 0 0 0", "0 0 0 0");
        honest.subList(0, 4).forEach(buyer -> buyer.awaitPlace(sale, "ADMITTED"));
        assertThat(group)
                .allSatisfy(
                        buyer -> assertThat(buyer.placeIn(sale).path("reason").asString(""))
                                .isEqualTo("REMOVED"));
        group.get(0).join(sale, sku).expect(403, "NOT_ADMITTED");
        assertThat(operator.auditFindings(sku)).isEmpty();

        assertThat(operator.resultsOf(operator.startBulk(form, key))).isEqualTo(results);
        assertThat(operator.resultsOf(operator.startBulk(form, key + 2)))
                .map(BulkActionsIT::gist)
                .containsOnly("0 0 0 0", "0 0 0 1");

        // One who was removed by mistake gets their rank back, and one whose order has gone may only join again.
        IntStream.of(0, 5)
                .forEach(n -> operator.http()
                        .post(
                                "/api/admin/sales/" + sale + "/entrants/restorations",
                                Map.of("buyerId", group.get(n).id()))
                        .expect(204));
        assertThat(group.get(5).awaitPlace(sale, "WAITING").get("position").asInt())
                .isOne();
        group.get(0).awaitPlace(sale, "MISSED");
    }

    @Test
    void blocksHoldAtOnceAndOtherSalesOrdersStay() {
        String sale = operator.newSale(Map.of());
        Buyer ann = client.newBuyer();
        String elsewhere =
                ann.buy(operator.newProduct(1), 1).expect(201).get("id").asString();

        String id = operator.startBulk(Operator.bulk(sale, List.of(ann), "block", "remove", "refund"), key);

        ann.cart().expect(403, "FORBIDDEN");
        assertThat(operator.resultsOf(id).get(0).get("removed").asBoolean()).isFalse();
        assertThat(operator.order(elsewhere).get("status").asString()).isEqualTo("PENDING_PAYMENT");
    }

    @Test
    void theLargestActionIsTakenWholeOrNotAtAll() {
        String sale = operator.newSale(Map.of());
        var many = IntStream.range(0, 5_000)
                .mapToObj(n -> new Buyer("x".repeat(200) + n, "", null))
                .toList();
        var form = Operator.bulk(sale, many, "remove", "refund");

        assertThat(operator.http()
                        .post("/api/admin/bulk-previews", form)
                        .expect(200)
                        .get("items"))
                .hasSize(5_000);
        assertThat(operator.resultsOf(operator.startBulk(form, key))).hasSize(5_000);

        form.put(
                "buyerIds",
                many.stream().map(buyer -> buyer.id() + "y".repeat(50)).toList());
        operator.http().withKey(key + 2).post("/api/admin/bulk-actions", form).expect(413, "TOO_LARGE");
    }

    @Test
    void aCrashBetweenARefundAndItsRecordLosesAndDoublesNothing() {
        try (var shop = RunningShop.builder().javaOptions(Debugger.AGENT).start()) {
            Operator merchant = shop.client().operator();
            String sale = merchant.newSale(Map.of());
            String sku = merchant.newProduct(sale, 30);
            var buyers = Crowd.of(30, n -> shop.client().newBuyer());
            buyers.forEach(
                    buyer -> buyer.pay(buyer.buy(sku, 1).expect(201).get("id").asString())
                            .expect(200));
            var form = Operator.bulk(sale, buyers, "refund");
            Member service = shop.processes("order-service").get(0);

            try (var debugger = new Debugger(service)) {
                debugger.holdBetween(
                        "dev.stockade.order.amendment.OrderAmender.refundUnsent",
                        "dev.stockade.order.bulk.BulkOrders.end",
                        () -> merchant.startBulk(form, key));
                assertThat(merchant.stock(sku)).isEqualTo(new Operator.Stock(1, 0, 29));
                shop.signal(service, "KILL");
            }

            assertThat(merchant.resultsOf(merchant.startBulk(form, key)))
                    .hasSize(30)
                    .map(BulkActionsIT::gist)
                    .containsOnly("0 1 1999 0");
            assertThat(merchant.stock(sku)).isEqualTo(new Operator.Stock(30, 0, 0));
            assertThat(merchant.auditFindings(sku)).isEmpty();
        }
    }

    private static String gist(JsonNode result) {
        return Stream.of("cancelled", "refunded", "refundedAmount", "sent")
                .map(field -> result.get(field).asString())
                .collect(Collectors.joining(" "));
    }
}
