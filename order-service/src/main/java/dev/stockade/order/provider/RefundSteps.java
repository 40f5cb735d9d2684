package dev.stockade.order.provider;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.amendment.Amendments;
import dev.stockade.order.amendment.OrderAmender;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.payment.RefusedPayments;
import dev.stockade.order.shipment.Shipments;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Brings a captured charge and its order to agree: the order learns of refunds and disputes, and the provider returns what is owed. */
@Component
@ConditionalOnProvider
record RefundSteps(
        PaymentProvider provider,
        ProviderPayments payments,
        Orders orders,
        Amendments amendments,
        OrderAmender amender,
        Shipments shipments,
        RefusedPayments owed,
        TransactionTemplate transaction) {
    private static final Logger log = LoggerFactory.getLogger(RefundSteps.class);

    /** When it next needs a step, if it does without news. */
    @Nullable
    Instant advance(ProviderPayment payment) {
        UUID id = payment.orderId();
        String reference = requireNonNull(payment.reference());
        var charge = provider.readCharge(reference);
        if (charge.disputed() && !payment.disputed()) {
            transaction.executeWithoutResult(status -> {
                orders.lock(id);
                if (payments.markDisputed(id)) {
                    shipments.stopForDispute(id, provider.name());
                }
            });
        }
        learnOf(charge, id, reference);
        // The order first: a refund that is recorded between the two reads then makes too little due, and is not sent
        // twice.
        Order order = orders.get(id);
        var begunThere = amendments.begunAtProvider(id);
        long due = (reference.equals(order.paymentReference()) ? order.refunded() : charge.captured())
                - payment.unreturned()
                - begunThere.values().stream().mapToLong(Long::longValue).sum();
        long left = charge.captured();
        for (var refund : charge.refunds()) {
            due -= refund.ours() ? refund.amount() : 0;
            left -= refund.failed() ? 0 : refund.amount();
            if (refund.failed() && (refund.ours() || begunThere.containsKey(refund.id()))) {
                listAsOwed(id, refund.id(), refund.amount());
            }
        }
        long amount = Math.min(due, left);
        return amount > 0 ? send(payment, order, charge, amount) : null;
    }

    private void learnOf(PaymentProvider.Charge charge, UUID id, String reference) {
        var known = amendments.begunAtProvider(id);
        for (var refund : charge.refunds()) {
            if (!refund.ours() && !refund.failed() && !known.containsKey(refund.id())) {
                Order order = orders.get(id);
                if (order.status() == Order.Status.PAID && reference.equals(order.paymentReference())) {
                    amender.recordProviderRefund(id, provider.name(), refund.id(), refund.amount());
                }
            }
        }
    }

    /** The key counts the refunds that were seen, so a step that has missed one cannot make another. */
    private @Nullable Instant send(ProviderPayment payment, Order order, PaymentProvider.Charge charge, long amount) {
        String reference = requireNonNull(payment.reference());
        long seen =
                charge.refunds().stream().filter(PaymentProvider.Refund::ours).count();
        try {
            provider.refund(
                    reference, amount, order.currency(), reference + "-refund-" + seen + "-" + payment.spentKeys());
        } catch (ProviderException failure) {
            if (failure.kind() == ProviderException.Kind.KEY_SPENT) {
                payments.spendKey(payment);
            }
            log.warn("The provider declined a refund of order {}: {}", order.id(), failure.reasonIfDeclined());
            if (!provider.readCharge(reference).refunds().equals(charge.refunds())) {
                payments.spendKey(payment);
            } else {
                transaction.executeWithoutResult(status -> {
                    if (payments.giveUpReturning(payment, amount)) {
                        listAsOwed(order.id(), reference + " refund " + (payment.spentKeys() + 1), amount);
                    }
                });
            }
        }
        // Read once more, in case it has failed at once.
        return payment.now();
    }

    private void listAsOwed(UUID orderId, String name, long amount) {
        owed.record(List.of(new RefusedPayments.Owed(
                new Payment(orderId, name, amount, provider.name(), false), ErrorCode.PAYMENT_REFUSED)));
    }
}
