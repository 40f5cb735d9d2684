package dev.stockade.contracts;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buyer who has a place in a sale, as staff see them. It has no rank, which would give the draw away. */
public record Entrant(
        String buyerId,
        String sku,
        int quantity,
        Place.State state,
        boolean member,
        @Nullable Instant joinedAt) {

    /** Those of a sale whose ids come after {@code after}. */
    public record Range(String saleKey, String after, int most) {}

    public record Selection(String saleKey, List<String> buyerIds) {}
}
