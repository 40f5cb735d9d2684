package dev.stockade.order.bulk;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.math.BigInteger;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A bulk action so far. {@code done} counts the buyers for whom nothing is left to do. */
record BulkAction(
        UUID id,
        String sale,
        boolean block,
        boolean remove,
        boolean refund,
        String reason,
        String actor,
        Instant startedAt,
        State state,
        int buyers,
        int done,
        @JsonIgnore String fingerprint,
        @JsonIgnore @Nullable Instant removedAt,
        @JsonIgnore Instant now) {

    enum State {
        RUNNING,
        DONE
    }

    /** What has become of an order. One that was {@code SENT} is left for a person to decide. */
    enum Outcome {
        CANCELLED,
        REFUNDED,
        SENT,
        FAILED
    }

    /** What it has done to one buyer or, in a preview, would do. The numbers count their orders. */
    record Result(
            @JsonIgnore int nth,
            String buyerId,
            @Nullable String email,
            boolean blocked,
            boolean removed,
            int cancelled,
            int refunded,
            BigInteger refundedAmount,
            int sent,
            int failed,
            int pending) {}
}
