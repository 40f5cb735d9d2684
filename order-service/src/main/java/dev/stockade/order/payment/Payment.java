package dev.stockade.order.payment;

import dev.stockade.order.store.Order;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A report that an order was paid. A test payment is for no money, and fits any total. */
public record Payment(UUID orderId, String reference, long amount, String actor, boolean isTest) {

    /** The same report always has the same id, under which it confirms the hold. */
    public String id() {
        return Digests.hex(orderId.toString(), reference, Long.toString(amount));
    }

    /**
     * What to answer while the order stands so; empty if the payment is to be tried. A closed or paid order stays so, which
     * makes these answers final however old the order's copy is. Touches no store.
     */
    public Optional<Outcome> answerFor(@Nullable Order order) {
        if (order == null) {
            return refuse(Refusal.UNKNOWN_ORDER);
        }
        if (order.status() == Order.Status.CANCELLED || order.status() == Order.Status.EXPIRED) {
            return refuse(order.refusal(ErrorCode.ORDER_CLOSED, "Void the charge."));
        }
        if (order.paymentReference() != null && !order.paymentReference().equals(reference)) {
            return refuse(
                    order.refusal(ErrorCode.ALREADY_PAID, "It was paid under another reference. Void this charge."));
        }
        if (!isTest && amount != order.total()) {
            String advice =
                    order.paymentReference() == null ? "" : " This reference has paid it, so do not void its charge.";
            return refuse(ErrorCode.AMOUNT_MISMATCH.because(
                    "The order's total is " + order.total() + ", not " + amount + "." + advice));
        }
        return order.paidAt() == null ? Optional.empty() : Optional.of(new Outcome.Accepted(order));
    }

    private static Optional<Outcome> refuse(Refusal refusal) {
        return Optional.of(new Outcome.Refused(refusal));
    }
}
