package dev.stockade.order.payment;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order's payment at the provider, as one step of the work on it finds it.
 *
 * @param payBy when its page is closed: the end of the hold, later by the wait for the page
 * @param reference the provider's name for the money, from its authorisation on
 * @param failure the provider's reason for refusing a page or a capture
 */
public record ProviderPayment(
        UUID orderId,
        State state,
        Instant askedAt,
        Instant payBy,
        Instant keepAtMost,
        @Nullable String pageId,
        @Nullable String pageUrl,
        @Nullable String reference,
        @Nullable String failure,
        boolean disputed,
        int spentKeys,
        long unreturned,
        int wakes,
        Instant now) {
    public enum State {
        /** For its page to be made. */
        WAITING,
        OPEN,
        AUTHORISED,
        CAPTURED,
        /** With no money taken. */
        CLOSED
    }

    public record View(State state, @Nullable String failure) {}

    public View view() {
        return new View(state, failure);
    }
}
