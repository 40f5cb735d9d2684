package dev.stockade.order.sync;

import dev.stockade.contracts.Hold;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.payment.Payments;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.report.Revenue;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.sql.Pipelines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes down what has become of holds: the orders, their events and the revenue, in one transaction. With no money, that is one round trip. */
@Component
record OrderRecorder(
        Orders orders,
        Payments payments,
        ProviderPayments atProvider,
        OrderEvents events,
        Revenue revenue,
        Pipelines pipelines) {

    /** Safe to repeat, in any order. Returns the orders as they now stand. */
    Map<UUID, Order> record(List<Hold> holds, List<Payment> inHand) {
        if (holds.isEmpty()) {
            return Map.of();
        }
        var latest = holds.stream()
                .collect(Collectors.toMap(
                        Hold::id,
                        hold -> hold,
                        BinaryOperator.maxBy(
                                Comparator.comparingInt(hold -> hold.state().version()))));
        var paidBy = payments.behind(latest.values(), inHand);
        var news = new HashMap<UUID, Order>();
        var history = new ArrayList<OrderEvents.Happened>();
        for (Hold hold : latest.values().stream()
                .sorted(Comparator.comparing(Hold::createdAt))
                .toList()) {
            Payment payment = paidBy.get(hold.id());
            Order order = Order.of(hold, payment == null ? null : payment.reference());
            news.put(order.id(), order);
            historyOf(order, hold.state(), payment).forEach(history::add);
        }
        var recorded = pipelines.run(pipeline -> {
            var stored = pipeline.add(orders.storeQuery(news.values()));
            var added = pipeline.add(events.appendQuery(history));
            var closed = news.values().stream()
                    .filter(order -> order.closedAt() != null)
                    .map(Order::id)
                    .toList();
            if (!closed.isEmpty()) {
                pipeline.add(atProvider.wakeQuery(closed));
            }
            if (history.stream().anyMatch(Revenue::isMovedBy)) {
                pipeline.add(revenue.countQuery(added.get(), news));
            }
            pipeline.commit();
            return stored.get();
        });
        if (recorded.size() < latest.size()) {
            recorded.putAll(orders.byId(latest.keySet().stream()
                    .filter(id -> !recorded.containsKey(id))
                    .toList()));
        }
        return recorded;
    }

    /** Every event that has led to the hold's state, since earlier states may never have arrived. */
    private static Stream<OrderEvents.Happened> historyOf(Order order, Hold.State state, @Nullable Payment payment) {
        var history = Stream.<OrderEvents.Happened>builder()
                .add(new OrderEvents.Happened(order.id(), OrderEvents.Type.PLACED, Hold.BUYER));
        if (state.extended() != null) {
            history.add(new OrderEvents.Happened(
                    order.id(), OrderEvents.Type.EXTENDED, state.extended().by()));
        }
        if (state.sold() != null) {
            history.add(new OrderEvents.Happened(
                    order.id(), OrderEvents.Type.PAID, payment == null ? Hold.SYSTEM : payment.actor()));
        }
        if (state.closed() != null) {
            history.add(new OrderEvents.Happened(
                    order.id(),
                    OrderEvents.Type.valueOf(order.status().name()),
                    state.closed().by()));
        }
        return history.build();
    }
}
