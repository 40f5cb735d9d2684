package dev.stockade.contracts;

import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import org.jspecify.annotations.Nullable;

/** A buyer's request for a place in a sale's waiting room. */
public record Join(String saleId, String buyerId, String sku, int quantity, boolean hasPass) {
    /** One of the two. */
    public record Answer(@Nullable Place place, @Nullable Refusal refusal) {}

    public String saleKey() {
        return Inputs.keyOf(saleId);
    }
}
