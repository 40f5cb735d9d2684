package dev.stockade.inventory.imports;

import dev.stockade.support.ErrorCode;
import java.util.List;

/** What a file says. */
record Contents(List<Row> rows, List<ListingRow> listings) {
    static final int MAX_PRODUCTS = 100_000;
    static final int MAX_LISTINGS = 50_000;

    /** Checked while reading, since the bounds are there for the memory's sake. */
    static void requireRoom(int products, int listings) {
        if (products > MAX_PRODUCTS || listings > MAX_LISTINGS) {
            throw ErrorCode.TOO_LARGE.raise("An import has at most %d products, in at most %d listings. Split the file."
                    .formatted(MAX_PRODUCTS, MAX_LISTINGS));
        }
    }
}
