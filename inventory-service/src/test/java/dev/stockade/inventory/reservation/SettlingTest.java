package dev.stockade.inventory.reservation;

import static dev.stockade.inventory.RunningInventory.action;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.settle;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static dev.stockade.inventory.RunningInventory.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SettlingTest {

    private final String charge = unique("charge");
    private final Map<String, Object> pay = action("Pay", "reference", charge, "amount", 2000);
    private static final Map<String, Object> CANCEL = action("Cancel");
    private final Map<String, Map<String, Object>> actions = Map.of(
            "pay",
            pay,
            "pay-again",
            action("Pay", "reference", unique("charge"), "amount", 2000),
            "underpay",
            action("Pay", "reference", charge, "amount", 1),
            "cancel",
            CANCEL,
            "restock",
            action("Refund", "restock", true),
            "write-off",
            action("Refund", "restock", false),
            "extend",
            action("Extend", "seconds", 60),
            "fulfil",
            action("Fulfil", "reference", "parcel"),
            "fulfil-again",
            action("Fulfil", "reference", "another parcel"));

    private final String buyer = unique("buyer");
    private final String sku = newProduct(5, newSale(Map.of("limitPerBuyer", 2)));
    private final String order = order(buyer, sku, 2);

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(textBlock = """
            pay pay,                 Repeated,        3, 0, 2
            pay pay-again,           ALREADY_PAID,    3, 0, 2
            underpay,                AMOUNT_MISMATCH, 3, 2, 0
            pay cancel,              ORDER_CLOSED,    3, 0, 2
            cancel cancel,           Repeated,        5, 0, 0
            cancel pay,              ORDER_CLOSED,    5, 0, 0
            lapse pay,               ORDER_CLOSED,    5, 0, 0
            lapse cancel,            ORDER_CLOSED,    5, 0, 0
            lapse extend,            ORDER_CLOSED,    5, 0, 0
            restock,                 NOT_PAID,        3, 2, 0
            pay restock restock,     Repeated,        5, 0, 0
            pay restock write-off,   ALREADY_REFUNDED, 5, 0, 0
            pay write-off restock,   ALREADY_REFUNDED, 3, 0, 0
            pay fulfil fulfil-again, ALREADY_FULFILLED, 3, 0, 2
            pay write-off,           Changed,         3, 0, 0
            pay restock pay,         Repeated,        5, 0, 0
            extend extend,           Repeated,        3, 2, 0
            extend cancel,           Changed,         5, 0, 0
            pay extend,              ALREADY_PAID,    3, 0, 2
            fulfil,                  NOT_PAID,        3, 2, 0
            pay fulfil fulfil,       Repeated,        3, 0, 2
            pay restock fulfil,      NOT_PAID,        5, 0, 0
            """)
    void eachStepHasItsAnswerAndMovesStockOnce(String steps, String lastAnswer, int available, int held, int sold) {
        String answer = null;
        for (String step : steps.split(" ", -1)) {
            if (step.equals("lapse")) {
                lapse(order);
            } else {
                answer = settle(order, actions.get(step));
            }
        }
        assertThat(answer).isEqualTo(lastAnswer);
        assertThat(stockOf(sku)).containsExactly(available, held, sold);
        assertThat(findingsOf(sku)).isEmpty();
        assertThat(reserve(request(buyer, sku, 1))).containsExactly(held + sold == 0 ? "Changed" : "LIMIT_EXCEEDED");
    }

    @Test
    void ofAPaymentAndACancellationExactlyOneWins() {
        assertThat(atOnce(2, i -> settle(order, i == 0 ? pay : CANCEL)))
                .containsExactlyInAnyOrder("Changed", "ORDER_CLOSED");
    }

    @Test
    void aBuyerCannotCancelAnothersOrderOrOneWhosePaymentHasStarted() {
        settle(order, actions.get("extend"));
        var cancellations = Stream.of("stranger", buyer)
                .map(who -> Map.of("id", order, "buyerId", who, "actor", "buyer", "action", CANCEL));
        assertThat(words(ok("POST", "/internal/settlements", cancellations.toList())))
                .containsExactly("UNKNOWN_ORDER", "ORDER_CLOSED");
    }

    @Test
    void anExtensionAddsItsSecondsOnce() {
        Instant before = expiry();
        settle(order, actions.get("extend"));
        settle(order, actions.get("extend"));
        assertThat(expiry()).isEqualTo(before.plusSeconds(60));
    }

    @Test
    void aLapsedHoldExpiresByItselfAndIsOfferedUntilConfirmed() {
        lapse(order);
        await().untilAsserted(() -> assertThat(stockOf(sku)).containsExactly(5, 0, 0));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> ok("POST", "/internal/changes", Map.of("confirmed", List.of(), "most", 100_000))
                        .valueStream()
                        .anyMatch(change ->
                                change.at("/reservation/id").asString().equals(order)
                                        && change.get("version").asInt() == 2));
        assertThat(standing().get("inFlight").asBoolean()).isTrue();

        var receipts = List.of(Map.of("id", order, "version", 1), Map.of("id", order, "version", 2));
        ok("POST", "/internal/changes", Map.of("confirmed", receipts, "most", 0));
        assertThat(standing().get("inFlight").asBoolean()).isFalse();
    }

    @Test
    void refusedMoneyIsListedOnceUntilItIsReturned() {
        settle(order, CANCEL);
        settle(order, pay);
        settle(order, pay);
        String list = "/api/admin/refused-payments?orderId=" + order;
        JsonNode owed = ok("GET", list, null).get("items");
        assertThat(column(owed, "code")).containsExactly("ORDER_CLOSED");
        assertThat(column(owed, "amount")).containsExactly("2000");

        ok("POST", "/api/admin/refused-payments/" + owed.at("/0/id").asLong() + "/return", null);
        settle(order, pay);
        assertThat(ok("GET", list, null).get("items")).isEmpty();
    }

    private JsonNode standing() {
        return ok("POST", "/internal/reservation-lookups", List.of(order)).get(0);
    }

    private Instant expiry() {
        return Instant.parse(standing().at("/reservation/progress/expiresAt").asString());
    }
}
