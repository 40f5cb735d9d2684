package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.HistoryBuilder.END;
import static dev.stockade.system.faults.check.HistoryBuilder.SKU;
import static dev.stockade.system.faults.check.HistoryBuilder.buy;
import static dev.stockade.system.faults.check.HistoryBuilder.checkOut;
import static dev.stockade.system.faults.check.Violation.Kind.DOUBLED;
import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.OVERSOLD;
import static dev.stockade.system.faults.check.Violation.Kind.STRANDED;
import static dev.stockade.system.faults.check.Violation.Kind.UNPROVEN;
import static dev.stockade.system.faults.check.Violation.Kind.WRONG;
import static dev.stockade.system.faults.history.Order.Status.CANCELLED;
import static dev.stockade.system.faults.history.Order.Status.EXPIRED;
import static dev.stockade.system.faults.history.Order.Status.PAID;
import static dev.stockade.system.faults.history.Order.Status.PENDING_PAYMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.stockade.system.faults.history.FinalState.Movement;
import dev.stockade.system.faults.history.Injection;
import dev.stockade.system.faults.history.Request;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each rule of the checker has a history that breaks it, found by the words of its own report. */
class CheckTest {

    private static final Request.Restock DELIVERY = new Request.Restock(SKU, "second delivery", 1);

    @TestFactory
    List<DynamicTest> correctRoundsPass() {
        return List.of(
                passes("the plain story", s -> {}),
                passes("a timeout that made no order", s -> s.timedOut(5_000, buy("fay"))),
                passes("a timeout that made an order", s -> unheardOrder(s, "fay")),
                passes("an unanswered restock that did nothing", s -> s.timedOut(5_000, DELIVERY)),
                passes("an unanswered restock that worked", s -> {
                    s.timedOut(5_000, DELIVERY);
                    s.total++;
                    s.buyable++;
                    List.of("fay", "gus", "hal").forEach(buyer -> s.lapsingOrder(buyer, 5_100));
                }),
                passes("a unit resold after an unanswered cancellation", s -> {
                    List.of("fay", "gus").forEach(buyer -> s.lapsingOrder(buyer, 5_000));
                    s.timedOut(5_100, new Request.Cancel("fay"));
                    s.end("fay", CANCELLED);
                    s.lapsingOrder("hal", 5_200);
                }),
                passes("a double click of which one half was refused", s -> s.refused(101, buy("ann"), "SOLD_OUT")),
                passes("a cart that a failover brought back", s -> {
                    s.injections.add(new Injection("failover", Injection.Reach.REDIS_ROLLED_BACK, 250, 900));
                    s.answered(END, new Request.ReadCart("dan"), Map.of("version", "version"));
                }));
    }

    @TestFactory
    List<DynamicTest> oversellingIsFound() {
        return List.of(
                finds(OVERSOLD, "ends with 4 taken of 3", s -> s.sold = 4),
                finds(OVERSOLD, "stock of shoe was exceeded by 1 at 155", s -> s.lapsingOrder("fay", 150)),
                finds(OVERSOLD, "stock of shoe was exceeded by 1 at 355", s -> {
                    s.ops.removeIf(op -> op.request() instanceof Request.Refund);
                    s.answered(320, new Request.Refund("dan", false), s.orders.get("dan"));
                    s.lapsingOrder("fay", 350);
                }),
                finds(OVERSOLD, "limit of ann in drop was exceeded", s -> {
                    s.limitPerBuyer = 1;
                    s.answered(
                            5_000, new Request.Buy("ann", "other", Map.of(SKU, 1), null), s.place("2", "ann", 5_000));
                }),
                finds(
                        OVERSOLD,
                        "the operator saw",
                        s -> s.answered(150, new Request.ReadStock(SKU), Map.of("total", 2, "held", 2, "sold", 1))),
                finds(OVERSOLD, "3 could be bought", s -> s.buyable++),
                finds(OVERSOLD, "the ledger took 0", s -> s.movements.remove(0)));
    }

    @TestFactory
    List<DynamicTest> lossIsFound() {
        return List.of(
                finds(LOST, "ends as nothing", s -> s.orders.remove("eve")),
                finds(LOST, "ends as Order[id=ann, buyerId=ann, status=EXPIRED", s -> s.end("ann", EXPIRED)),
                finds(LOST, "ends as Order[id=eve", s -> s.place("eve", 9_000)),
                finds(
                        LOST,
                        "went back",
                        s -> s.answered(900, new Request.ReadOrder("ann"), s.as("ann", PENDING_PAYMENT))),
                finds(
                        LOST,
                        "was not found",
                        s -> s.heard(900, new Request.ReadOrder("ann"), 404, Map.of("code", "UNKNOWN_ORDER"))),
                finds(LOST, "is not on", s -> s.answered(900, new Request.Pay("ann", "other"), s.as("ann", PAID))),
                finds(LOST, "counts 0 sold", s -> s.sold = 0),
                finds(LOST, "for no order", s -> s.movements.add(new Movement("HELD", 1, "ghost"))));
    }

    @TestFactory
    List<DynamicTest> strandedStockIsFound() {
        return List.of(
                finds(STRANDED, "still has 1 held", s -> s.held = 1),
                finds(STRANDED, "never lapsed", s -> s.end("eve", PENDING_PAYMENT)),
                finds(STRANDED, "1 could be bought", s -> s.buyable--),
                finds(STRANDED, "counts 2 sold", s -> s.sold = 2),
                finds(STRANDED, "total of 3 and was given 4", s -> s.answered(900, DELIVERY, Map.of())));
    }

    @TestFactory
    List<DynamicTest> doublingIsFound() {
        return List.of(
                finds(DOUBLED, "made the orders", s -> s.answered(900, buy("ann"), s.place("2", "ann", 900))),
                finds(DOUBLED, "at most 1 could be made", s -> s.place("2", "ann", 900)),
                finds(DOUBLED, "at most 1", s -> s.answered(900, checkOut("dan", "other"), s.place("2", "dan", 900))),
                finds(DOUBLED, "at most 0 could be made", s -> s.place("cat", 120)),
                finds(DOUBLED, "retry was refused", s -> s.refused(900, buy("ann"), "SOLD_OUT")),
                finds(DOUBLED, "gets no answer", s -> s.heard(END, buy("ann"), 503, Map.of("code", "BUSY"))),
                finds(DOUBLED, "had not heard was refused", s -> {
                    unheardOrder(s, "fay");
                    s.refused(9_000, buy("fay"), "SOLD_OUT");
                }),
                finds(DOUBLED, "the ledger took 2", s -> s.movements.add(s.movements.get(0))),
                finds(DOUBLED, "total of 4 and was given 3", s -> s.total++));
    }

    @TestFactory
    List<DynamicTest> wrongAnswersAreFound() {
        return List.of(
                finds(WRONG, "the audit found", s -> s.findings.add("held differs")),
                finds(WRONG, "an audit during", s -> s.answered(900, new Request.Audit(SKU), Map.of("ok", false))),
                finds(WRONG, "status=500", s -> s.heard(900, buy("fay"), 500, Map.of())),
                finds(WRONG, "not what was asked for", s -> {
                    var twoLines = new Request.Buy("fay", "key", Map.of(SKU, 1, "sock", 1), null);
                    s.answered(5_000, twoLines, s.place("fay", 5_000));
                }),
                finds(WRONG, "no request explains", s -> s.end("eve", PAID)),
                finds(WRONG, "no request explains", s -> s.end("eve", CANCELLED)),
                finds(WRONG, "to be voided", s -> s.refused(190, new Request.Pay("ann", "ref"), "ORDER_CLOSED")),
                finds(
                        WRONG,
                        "never cleared",
                        s -> s.answered(END, new Request.ReadCart("dan"), Map.of("version", "version"))));
    }

    @TestFactory
    List<DynamicTest> idleRoundsFail() {
        return List.of(
                finds(UNPROVEN, "a direct order", s -> s.ops.removeIf(op -> op.succeeded())),
                finds(UNPROVEN, "sold out", s -> s.ops.removeIf(op -> op.refused())),
                finds(UNPROVEN, "a fault", s -> s.injections.clear()));
    }

    private static void unheardOrder(HistoryBuilder builder, String buyer) {
        builder.timedOut(5_000, buy(buyer));
        builder.place(buyer, 5_000);
        builder.end(buyer, EXPIRED);
    }

    private static DynamicTest passes(String name, Consumer<HistoryBuilder> change) {
        return dynamicTest(name, () -> assertThat(violationsAfter(change)).isEmpty());
    }

    private static DynamicTest finds(Violation.Kind kind, String words, Consumer<HistoryBuilder> damage) {
        return dynamicTest(
                words,
                () -> assertThat(violationsAfter(damage))
                        .as(words)
                        .anyMatch(
                                found -> found.kind() == kind && found.detail().contains(words)));
    }

    private static List<Violation> violationsAfter(Consumer<HistoryBuilder> change) {
        var builder = new HistoryBuilder();
        change.accept(builder);
        return builder.violations(Check.OF_ORDERS);
    }
}
