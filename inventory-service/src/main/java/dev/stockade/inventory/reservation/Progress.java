package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonIgnore;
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
        @Nullable Instant closedAt,
        @JsonIgnore @Nullable Boolean restocked) {

    enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED
    }

    static Progress heldUntil(Instant expiresAt) {
        return new Progress(1, Status.PENDING_PAYMENT, expiresAt, null, null, null, null, null, null, null);
    }

    /** An order with nothing to pay is paid from the start, under no reference. */
    static Progress free(Instant now, Instant expiresAt) {
        return new Progress(1, Status.PAID, expiresAt, null, now, null, null, null, null, null);
    }

    boolean hasLapsedBy(Instant now) {
        return status == Status.PENDING_PAYMENT && !now.isBefore(expiresAt);
    }

    Progress extended(Instant now, int seconds) {
        return new Progress(
                version + 1, status, expiresAt.plusSeconds(seconds), now, null, null, null, null, null, null);
    }

    Progress paid(Instant now, String reference) {
        return new Progress(version + 1, Status.PAID, expiresAt, extendedAt, now, reference, null, null, null, null);
    }

    Progress fulfilled(Instant now, String reference) {
        return new Progress(
                version + 1, status, expiresAt, extendedAt, paidAt, paymentReference, now, reference, null, null);
    }

    Progress closed(Instant now, Status end) {
        return new Progress(version + 1, end, expiresAt, extendedAt, null, null, null, null, now, null);
    }

    Progress refunded(Instant now, boolean restock) {
        return new Progress(
                version + 1,
                Status.REFUNDED,
                expiresAt,
                extendedAt,
                paidAt,
                paymentReference,
                fulfilledAt,
                fulfilmentReference,
                now,
                restock);
    }
}
