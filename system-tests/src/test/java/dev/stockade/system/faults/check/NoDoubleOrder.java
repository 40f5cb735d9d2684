package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.DOUBLED;
import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.OVERSOLD;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.FinalState.Movement;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request.Buy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A key or a cart makes at most one order, an order takes its stock once, and a winner's retry finds it. */
final class NoDoubleOrder implements Check {

    /** An order's time is taken before its commit, so a refusal just after that time may not have been able to see it. */
    private static final long MILLIS_TO_COMMIT = 2_000;

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        history.attempts(Buy.class).values().forEach(attempts -> judgeKey(attempts, state, report));
        var asked = history.of(Buy.class).collect(groupingBy(op -> op.request().buyerId()));
        state.orders().values().stream()
                .collect(groupingBy(Order::buyerId))
                .forEach((buyer, orders) -> judgeBuyer(orders, asked.getOrDefault(buyer, List.of()), report));
        state.products().forEach(product -> judgeLedger(product, state, report));
    }

    private static void judgeKey(List<Op<Buy>> attempts, FinalState state, Consumer<Violation> report) {
        var wins = attempts.stream().filter(Op::succeeded).toList();
        if (wins.isEmpty()) {
            return;
        }
        Buy request = wins.get(0).request();
        var ids = wins.stream()
                .map(win -> win.order().orElseThrow().id())
                .distinct()
                .toList();
        if (ids.size() > 1) {
            report.accept(DOUBLED.because(request, "made the orders", ids));
        }
        long wonAt = wins.stream().mapToLong(Op::end).min().orElseThrow();
        attempts.stream()
                .filter(op -> op.refused() && op.start() > wonAt)
                .forEach(op -> report.accept(DOUBLED.because("a winner's retry was refused:", op)));
        var afterFaults =
                attempts.stream().filter(op -> op.start() >= state.takenAt()).toList();
        if (!afterFaults.isEmpty() && afterFaults.stream().allMatch(Op::unknown)) {
            report.accept(DOUBLED.because("a winner's retry gets no answer from a healthy shop:", request));
        }
    }

    /** This also reaches the orders whose answers were lost, of which only the buyer is known. */
    private static void judgeBuyer(List<Order> orders, List<Op<Buy>> asked, Consumer<Violation> report) {
        long mostOrders = asked.stream()
                .filter(op -> !op.refused())
                .map(op -> Objects.requireNonNullElse(
                        op.request().cartVersion(), op.request().key()))
                .distinct()
                .count();
        if (orders.size() > mostOrders) {
            report.accept(DOUBLED.because("at most", mostOrders, "could be made, and there are", orders));
        }
        boolean oneKey = asked.stream().map(Op::request).distinct().count() == 1;
        long committedBy = orders.get(0).createdAt().toEpochMilli() + MILLIS_TO_COMMIT;
        if (oneKey && asked.stream().noneMatch(Op::succeeded)) {
            asked.stream()
                    .filter(op -> op.refused() && op.start() > committedBy)
                    .forEach(op -> report.accept(DOUBLED.because("a winner who had not heard was refused:", op)));
        }
    }

    private static void judgeLedger(FinalState.Product product, FinalState state, Consumer<Violation> report) {
        Map<String, Integer> held = product.movements().stream()
                .filter(movement -> movement.kind().equals("HELD"))
                .collect(groupingBy(Movement::orderId, summingInt(Movement::quantity)));
        held.keySet().stream()
                .filter(id -> !state.orders().containsKey(id))
                .forEach(id -> report.accept(LOST.because("the ledger held", product.sku(), "for no order:", id)));
        for (Order order : state.orders().values()) {
            int taken = held.getOrDefault(order.id(), 0);
            int ordered = order.unitsOf(product.sku());
            if (taken != ordered) {
                report.accept((taken > ordered ? DOUBLED : OVERSOLD)
                        .because("the ledger took", taken, "of", product.sku(), "for", order));
            }
        }
    }
}
