package dev.stockade.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.payment.Payments;
import dev.stockade.order.payment.RefusedPayments;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * A payment takes three steps, each paid per batch: it is stored; its hold is confirmed under its id; and the order is
 * marked paid, or the money as owed back. The hold decides between payment, cancellation and expiry.
 */
@Component
public class PaymentProcessor {

    /** A further round is needed only when another order's payment had the reference, and was then refused. */
    private static final int MAX_ROUNDS = 3;

    private final Orders orders;
    private final OrderEdits edits;
    private final Payments payments;
    private final RefusedPayments owed;
    private final InventoryClient inventory;
    private final HoldChanges changes;
    private final Batcher<Payment, Outcome> batcher;

    PaymentProcessor(
            Orders orders,
            OrderEdits edits,
            Payments payments,
            RefusedPayments owed,
            InventoryClient inventory,
            HoldChanges changes,
            MeterRegistry meters) {
        this.orders = orders;
        this.edits = edits;
        this.payments = payments;
        this.owed = owed;
        this.inventory = inventory;
        this.changes = changes;
        this.batcher = new Batcher<>(
                "payment",
                Batcher.Limits.OVERLAPPING,
                payment -> List.of(),
                batch -> orders.inParts(batch, Payment::orderId, this::process),
                meters);
    }

    Batcher<Payment, Outcome> batcher() {
        return batcher;
    }

    public Outcome report(Payment payment, Deadline deadline) {
        return batcher.submit(payment, deadline);
    }

    /** Finishes whatever a crash has left between the steps. */
    @Bean
    Loop unfinishedPaymentsLoop() {
        return Loop.draining(
                "unfinished-payments",
                Duration.ofMillis(500),
                () -> !confirm(payments.claimUnfinished(Batcher.Limits.STANDARD.batch()))
                        .isEmpty());
    }

    private List<Outcome> process(List<Payment> reported, Map<UUID, Orders.Sized> found) {
        var known = new HashMap<UUID, Order.Summary>();
        found.forEach((id, order) -> known.put(id, order.summary()));
        fixTotals(reported, known);
        var whole = new HashMap<UUID, Order>();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            var open = reported.stream()
                    .filter(payment ->
                            payment.refusalFor(known.get(payment.orderId())).isEmpty()
                                    && !payment.hasPaid(known.get(payment.orderId())))
                    .toList();
            if (!open.isEmpty()) {
                whole.putAll(confirm(payments.receive(open, found)));
                whole.forEach((id, order) -> known.put(id, order.summary()));
            }
            var refusals = refuse(reported, known);
            var accepted = reported.stream()
                    .filter(payment -> !refusals.containsKey(payment))
                    .toList();
            if (accepted.stream().allMatch(payment -> payment.hasPaid(known.get(payment.orderId())))) {
                whole.putAll(orders.byId(accepted.stream()
                        .map(Payment::orderId)
                        .filter(id -> !whole.containsKey(id))
                        .toList()));
                return reported.stream()
                        .<Outcome>map(payment -> refusals.containsKey(payment)
                                ? new Outcome.Refused(refusals.get(payment))
                                : new Outcome.Accepted(requireNonNull(whole.get(payment.orderId()))))
                        .toList();
            }
        }
        throw Refusal.BUSY.raise();
    }

    /** So that no new address changes a total between its check and the confirmation. Brings {@code known} up to date. */
    private void fixTotals(List<Payment> reported, Map<UUID, Order.Summary> known) {
        var totals = new HashMap<UUID, Long>();
        for (Payment payment : reported) {
            Order.Summary order = known.get(payment.orderId());
            if (order != null && order.addressed() && payment.refusalFor(order).isEmpty()) {
                totals.put(payment.orderId(), order.total());
            }
        }
        if (!totals.isEmpty()) {
            var fixed = edits.fixTotals(totals);
            // One whose total has just changed is judged as one that has no address yet.
            totals.keySet().stream()
                    .filter(id -> !fixed.contains(id))
                    .forEach(id -> known.computeIfPresent(
                            id,
                            (same, order) -> new Order.Summary(
                                    order.status(), order.total(), order.paymentReference(), order.ships(), false)));
        }
    }

    /** The second and third steps. Safe to repeat, and for two instances at once. Returns the orders as they then stand. */
    private Map<UUID, Order> confirm(List<Payment> received) {
        var after = new HashMap<UUID, Order>();
        if (!received.isEmpty()) {
            var commands = received.stream()
                    .map(payment -> new HoldCommand(
                            payment.orderId(), new HoldCommand.Confirm(), payment.id(), Trace.current()))
                    .toList();
            for (Outcome outcome : changes.record(inventory.apply(commands), received)) {
                if (outcome instanceof Outcome.Accepted accepted) {
                    after.put(accepted.order().id(), accepted.order());
                }
            }
            payments.finish(
                    received,
                    refuse(received, after.values().stream().collect(Collectors.toMap(Order::id, Order::summary)))
                            .keySet());
        }
        return after;
    }

    /** Returns the payments that can pay nothing, and lists as owed those that are money and have paid no other order. */
    private Map<Payment, Refusal> refuse(List<Payment> reported, Map<UUID, Order.Summary> known) {
        var unpaid = reported.stream()
                .filter(payment -> !payment.hasPaid(known.get(payment.orderId())))
                .toList();
        if (unpaid.isEmpty()) {
            return Map.of();
        }
        var paidUnder =
                payments.paidUnder(unpaid.stream().map(Payment::reference).toList());
        var refusals = new HashMap<Payment, Refusal>();
        var owedBack = new ArrayList<RefusedPayments.Owed>();
        for (Payment payment : unpaid) {
            UUID other = paidUnder.getOrDefault(payment.reference(), payment.orderId());
            if (payment.amount() > 0 && !other.equals(payment.orderId())) {
                refusals.put(
                        payment,
                        ErrorCode.REFERENCE_USED.because(
                                "This reference has paid order " + other + ". Do not void its charge."));
            } else {
                payment.refusalFor(known.get(payment.orderId())).ifPresent(refusal -> {
                    refusals.put(payment, refusal);
                    if (payment.amount() > 0) {
                        owedBack.add(new RefusedPayments.Owed(payment, refusal.code()));
                    }
                });
            }
        }
        if (!owedBack.isEmpty()) {
            owed.record(owedBack);
        }
        return refusals;
    }
}
