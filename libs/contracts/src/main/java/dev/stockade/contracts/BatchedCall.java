package dev.stockade.contracts;

import dev.stockade.support.Trace;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request of those that a gateway sends together, with its token checked and its body untouched. {@code deadline} is in
 * milliseconds since 1970.
 */
public record BatchedCall(
        String actor,
        @Nullable String buyerId,
        List<String> passedSales,
        @Nullable String orderId,
        @Nullable String idempotencyKey,
        ByteBuffer body,
        long deadline,
        Trace trace) {
    public record Answer(int status, @Nullable ByteBuffer json) {
        /** Nothing was done: the request is not one for a batch, and is to be sent on its ordinary route. */
        public static final Answer SEND_ALONE = new Answer(0, null);
    }
}
