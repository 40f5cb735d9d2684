package dev.stockade.order.amendment;

import dev.stockade.contracts.HoldAmendment;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A part refund or an exchange, as it is kept until it has been made.
 *
 * @param id of the order and the idempotency key, which a refusal frees for another request
 * @param fingerprint equal for requests that ask for the same
 * @param providerRefund the provider's name for a refund that began there, and has moved its money already
 */
record Amendment(
        String id,
        HoldAmendment request,
        String fingerprint,
        long amount,
        @Nullable String reason,
        @Nullable String providerRefund) {

    UUID orderId() {
        return request.holdId();
    }
}
