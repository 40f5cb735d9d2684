package dev.stockade.contracts;

import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ChangeCursor;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of what has changed in a sale's waiting room. */
public record RoomChanges(Rules rules, List<Queue> queues, List<Place> places, ChangeCursor next, boolean more) {
    public record Request(String saleId, @Nullable ChangeCursor cursor) {}

    /** One of the two. */
    public record Answer(
            @Nullable RoomChanges changes, @Nullable Refusal refusal) {}

    public record Opening(boolean hasCome, @Nullable Instant at) {}

    public record Rules(
            Opening forAll,
            Opening forMembers,
            boolean hasClosed,
            @Nullable Instant closesAt,
            int turnSeconds) {}

    public record Queue(String productKey, String sku, int available, int held, boolean onSale) {}
}
