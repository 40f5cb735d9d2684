package dev.stockade.order.payment;

import dev.stockade.order.store.Order;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A report that an order was paid. A test payment is for no money, and fits any total. */
public record Payment(String id, UUID orderId, String reference, long amount, String actor, boolean isTest) {

    /** The same report always has the same id, under which it confirms the hold. */
    public Payment(UUID orderId, String reference, long amount, String actor, boolean isTest) {
        this(
                Digests.hex(orderId.toString(), reference, Long.toString(amount)),
                orderId,
                reference,
                amount,
                actor,
                isTest);
    }

    /** A closed or paid order stays so, which makes a refusal final however old the summary is. Touches no store. */
    public Optional<Refusal> refusalFor(Order.@Nullable Summary order) {
        if (order == null) {
            return Optional.of(Refusal.UNKNOWN_ORDER);
        }
        if (order.status() == Order.Status.CANCELLED || order.status() == Order.Status.EXPIRED) {
            return Optional.of(order.status().refusal(ErrorCode.ORDER_CLOSED, "Void the charge."));
        }
        if (order.paymentReference() != null && !order.paymentReference().equals(reference)) {
            return Optional.of(order.status()
                    .refusal(ErrorCode.ALREADY_PAID, "It was paid under another reference. Void this charge."));
        }
        if (order.needsAddress()) {
            return Optional.of(ErrorCode.DELIVERY_NEEDED.because(
                    "The order has no address yet, so its total is not known. Void the charge."));
        }
        if (isTest || amount == order.total()) {
            return Optional.empty();
        }
        String advice =
                order.paymentReference() == null ? "" : " This reference has paid it, so do not void its charge.";
        return Optional.of(ErrorCode.AMOUNT_MISMATCH.because(
                "The order's total is " + order.total() + ", not " + amount + "." + advice));
    }

    public boolean hasPaid(Order.@Nullable Summary order) {
        return order != null
                && order.status() != Order.Status.PENDING_PAYMENT
                && refusalFor(order).isEmpty();
    }
}
