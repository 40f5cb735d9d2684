package dev.stockade.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.inventory.InventoryClient;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.payment.Payments;
import dev.stockade.order.payment.RefusedPayments;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.sql.ByteLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * A payment takes three steps, each paid per batch: it is stored; its hold is confirmed under its id; and the order is
 * marked paid, or the money as owed back. The hold decides between payment, cancellation and expiry.
 */
@Component
class PaymentProcessor implements AutoCloseable {

    /** A further round is needed only when another order's payment had the reference, and was then refused. */
    private static final int MAX_ROUNDS = 3;

    private final Orders orders;
    private final Payments payments;
    private final RefusedPayments owed;
    private final InventoryClient inventory;
    private final HoldChanges changes;
    private final Batcher<Payment, Outcome> batcher;

    PaymentProcessor(
            Orders orders,
            Payments payments,
            RefusedPayments owed,
            InventoryClient inventory,
            HoldChanges changes,
            MeterRegistry meters) {
        this.orders = orders;
        this.payments = payments;
        this.owed = owed;
        this.inventory = inventory;
        this.changes = changes;
        this.batcher = new Batcher<>("payment", Batcher.Limits.STANDARD, payment -> List.of(), this::process, meters);
    }

    Outcome report(Payment payment, Deadline deadline) {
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

    private List<Outcome> process(List<Payment> batch) {
        var sizes = orders.sizesOf(batch.stream().map(Payment::orderId).toList());
        return ByteLimit.BATCH.inParts(
                batch, payment -> sizes.getOrDefault(payment.orderId(), 0), part -> settle(part, sizes));
    }

    private List<Outcome> settle(List<Payment> reported, Map<UUID, Integer> sizes) {
        var known = new HashMap<>(
                orders.byId(reported.stream().map(Payment::orderId).toList()));
        for (int round = 0; round < MAX_ROUNDS; round++) {
            var open = reported.stream()
                    .filter(payment ->
                            payment.answerFor(known.get(payment.orderId())).isEmpty())
                    .toList();
            if (!open.isEmpty()) {
                known.putAll(confirm(payments.receive(open, sizes)));
            }
            var answers = answer(reported, known);
            if (answers.size() == reported.size()) {
                return reported.stream()
                        .map(payment -> requireNonNull(answers.get(payment)))
                        .toList();
            }
        }
        throw Refusal.BUSY.raise();
    }

    /** The second and third steps. Safe to repeat, and for two instances at once. Returns the orders as they then stand. */
    private Map<UUID, Order> confirm(List<Payment> received) {
        var after = new HashMap<UUID, Order>();
        if (!received.isEmpty()) {
            var commands = received.stream()
                    .map(payment -> new HoldCommand(
                            payment.orderId(), new HoldCommand.Confirm(), payment.id(), Trace.current()))
                    .toList();
            for (Outcome outcome : changes.record(inventory.apply(commands))) {
                if (outcome instanceof Outcome.Accepted accepted) {
                    after.put(accepted.order().id(), accepted.order());
                }
            }
            var answers = answer(received, after);
            payments.finish(
                    received,
                    received.stream()
                            .filter(payment -> answers.get(payment) instanceof Outcome.Refused)
                            .toList());
        }
        return after;
    }

    /** Leaves out the payments that are still to be tried, and lists the refused ones as owed. */
    private Map<Payment, Outcome> answer(List<Payment> reported, Map<UUID, Order> known) {
        var answers = new LinkedHashMap<Payment, Outcome>();
        reported.forEach(payment ->
                payment.answerFor(known.get(payment.orderId())).ifPresent(answer -> answers.put(payment, answer)));
        var unpaid = reported.stream()
                .filter(payment -> payment.amount() > 0 && !(answers.get(payment) instanceof Outcome.Accepted))
                .toList();
        if (!unpaid.isEmpty()) {
            var paidUnder =
                    payments.paidUnder(unpaid.stream().map(Payment::reference).toList());
            var refused = new ArrayList<RefusedPayments.Owed>();
            for (Payment payment : unpaid) {
                UUID other = paidUnder.getOrDefault(payment.reference(), payment.orderId());
                if (!other.equals(payment.orderId())) {
                    answers.put(
                            payment,
                            new Outcome.Refused(ErrorCode.REFERENCE_USED.because(
                                    "This reference has paid order " + other + ". Do not void its charge.")));
                } else if (answers.get(payment) instanceof Outcome.Refused answer) {
                    refused.add(
                            new RefusedPayments.Owed(payment, answer.refusal().code()));
                }
            }
            owed.record(refused);
        }
        return answers;
    }

    @Override
    public void close() {
        batcher.close();
    }
}
