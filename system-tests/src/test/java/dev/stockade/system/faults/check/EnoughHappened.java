package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.UNPROVEN;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.Map;
import java.util.function.Consumer;

/** A shop that refuses everything keeps all four promises, so a round must also show each of them put to the test. */
final class EnoughHappened implements Check {

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        var orders = history.acknowledgements();
        long wins = history.of(Request.Buy.class).filter(Op::succeeded).count();
        Map<String, Boolean> seen = Map.of(
                "a direct order", orders.stream().anyMatch(op -> op.request().cartVersion() == null),
                "a cart checkout", orders.stream().anyMatch(op -> op.request().cartVersion() != null),
                "a winner's retry", wins > orders.size(),
                "a product sold out",
                        history.of(Request.Buy.class).anyMatch(op -> op.code().equals("SOLD_OUT")),
                "a payment", history.of(Request.Pay.class).anyMatch(Op::succeeded),
                "a cancellation", history.of(Request.Cancel.class).anyMatch(Op::succeeded),
                "a refund", history.of(Request.Refund.class).anyMatch(Op::succeeded),
                "a restock", history.of(Request.Restock.class).anyMatch(Op::succeeded),
                "an expiry", state.orders().values().stream().anyMatch(order -> order.status() == Order.Status.EXPIRED),
                "a fault", !history.injections().isEmpty());
        seen.forEach((event, happened) -> {
            if (!happened) {
                report.accept(UNPROVEN.because("the round never saw", event));
            }
        });
    }
}
