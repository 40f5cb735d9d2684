package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.LOST;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;

/** Whatever an answer said of an order stays true: every later answer, and the final state, follow from it. */
final class NoLostOrder implements Check {

    private record Sighting(Op<?> op, Order order) {}

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        var sightings = new HashMap<String, List<Sighting>>();
        for (Op<?> op : history.ops()) {
            op.order()
                    .ifPresent(order -> sightings
                            .computeIfAbsent(order.id(), id -> new ArrayList<>())
                            .add(new Sighting(op, order)));
            // Clients name only orders that they were told of.
            if (op.code().equals("UNKNOWN_ORDER")) {
                report.accept(LOST.because("an acknowledged order was not found by", op));
            }
        }
        sightings.forEach((id, seen) -> {
            Order last = state.orders().get(id);
            seen.stream()
                    .filter(earlier -> last == null || !follows(last, earlier.order()))
                    .findFirst()
                    .ifPresent(earlier ->
                            report.accept(LOST.because(earlier.order(), "ends as", last == null ? "nothing" : last)));
            for (Sighting earlier : seen) {
                seen.stream()
                        .filter(later -> earlier.op().end() < later.op().start())
                        .filter(later -> !follows(later.order(), earlier.order()))
                        .forEach(later -> report.accept(LOST.because(earlier.order(), "went back in", later.op())));
            }
        });
        history.of(Request.Pay.class).filter(Op::succeeded).forEach(payment -> {
            Order last = state.orders().get(payment.request().orderId());
            if (last != null && !payment.request().reference().equals(last.paymentReference())) {
                report.accept(LOST.because("the accepted", payment.request(), "is not on", last));
            }
        });
    }

    private static boolean follows(Order later, Order earlier) {
        return earlier.status().leadsTo(later.status())
                && earlier.buyerId().equals(later.buyerId())
                && earlier.units().equals(later.units())
                && earlier.total() == later.total()
                && earlier.createdAt().equals(later.createdAt());
    }
}
