package dev.stockade.order.shipment;

import dev.stockade.order.store.Fulfilment;
import dev.stockade.order.store.Order;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A report that an order was sent. {@code trackingUrl} goes into the buyer's mail. */
record Parcel(String reference, @Nullable String trackingUrl) {
    private static final int MAX_URL = 500;

    Parcel {
        Inputs.text("reference", reference, Inputs.MAX_NAME_LENGTH);
        if (trackingUrl != null
                && !Inputs.text("trackingUrl", trackingUrl, MAX_URL).matches("https?://[^/\\s\\\\]\\S*")) {
            throw Inputs.invalid("trackingUrl must start with https:// or http://, and have no spaces.");
        }
    }

    /** Empty if the order may leave under this reference, or has. Touches no store. */
    Optional<Refusal> refusalFor(Order order) {
        Fulfilment now = order.fulfilment();
        Order.Status status = order.status();
        if (status != Order.Status.PAID) {
            return Optional.of(status.refusal(ErrorCode.NOT_PAID, "Do not ship it."));
        }
        if (order.amending()) {
            return Optional.of(
                    ErrorCode.BUSY.because("The order is being changed. Send the same request again in a moment."));
        }
        if (now.fulfilledAt() != null && !hasLeftWith(order)) {
            return Optional.of(status.refusal(
                    ErrorCode.ALREADY_FULFILLED,
                    "It was sent as " + now.fulfilmentReference() + ". Do not ship it again."));
        }
        if (now.earlier().references().contains(reference)) {
            return Optional.of(status.refusal(
                    ErrorCode.ALREADY_FULFILLED,
                    "That parcel left before an exchange. Give the new one a reference of its own."));
        }
        if (now.stopped() != null) {
            String cause = now.stopped() == Fulfilment.Stop.DISPUTE
                    ? "Its payment is disputed."
                    : "Money was refunded at the payment provider.";
            return Optional.of(status.refusal(ErrorCode.SHIPMENT_STOPPED, cause + " Do not ship it."));
        }
        return now.fulfilledAt() == null && order.toShip().isEmpty()
                ? Optional.of(
                        status.refusal(ErrorCode.SHIPMENT_STOPPED, "All its units have been refunded. Do not ship it."))
                : Optional.empty();
    }

    boolean hasLeftWith(Order order) {
        return reference.equals(order.fulfilment().fulfilmentReference());
    }
}
