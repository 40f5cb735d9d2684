package dev.stockade.inventory.reservation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What has become of a reservation. {@code version} rises with each change. */
record Progress(
        int version,
        Status status,
        Instant expiresAt,
        @Nullable Instant extendedAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant fulfilledAt,
        @Nullable String fulfilmentReference,
        @Nullable Instant closedAt) {

    enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED
    }

    static Progress heldUntil(Instant expiresAt) {
        return new Progress(1, Status.PENDING_PAYMENT, expiresAt, null, null, null, null, null, null);
    }

    boolean hasLapsedBy(Instant now) {
        return status == Status.PENDING_PAYMENT && !now.isBefore(expiresAt);
    }

    Progress extended(Instant now, int seconds) {
        return new Progress(version + 1, status, expiresAt.plusSeconds(seconds), now, null, null, null, null, null);
    }

    Progress paid(Instant now, String reference) {
        return new Progress(version + 1, Status.PAID, expiresAt, extendedAt, now, reference, null, null, null);
    }

    Progress fulfilled(Instant now, String reference) {
        return new Progress(version + 1, status, expiresAt, extendedAt, paidAt, paymentReference, now, reference, null);
    }

    Progress closed(Instant now, Status end) {
        return new Progress(
                version + 1,
                end,
                expiresAt,
                extendedAt,
                paidAt,
                paymentReference,
                fulfilledAt,
                fulfilmentReference,
                now);
    }
}
