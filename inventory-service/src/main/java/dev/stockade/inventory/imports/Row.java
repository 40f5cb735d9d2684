package dev.stockade.inventory.imports;

import dev.stockade.support.Inputs;
import org.jspecify.annotations.Nullable;

/** What a file says of one product. A blank cell or a missing column is null. */
record Row(
        int number,
        String sku,
        @Nullable String name,
        @Nullable Integer price,
        @Nullable Integer total,
        @Nullable String sale,
        @Nullable String imageUrl) {

    String key() {
        return Inputs.keyOf(sku);
    }

    @Nullable
    String saleKey() {
        return sale == null ? null : Inputs.keyOf(sale);
    }
}
