package dev.stockade.contracts;

import org.jspecify.annotations.Nullable;

/** A product as buyers see it. */
public record ListedProduct(
        String sku,
        String name,
        int price,
        String currency,
        @Nullable String imageUrl,
        String sale,
        int available,
        State state) {

    public enum State {
        IN_STOCK,
        ALL_HELD,
        SOLD_OUT;

        public static State of(int available, int held) {
            if (available > 0) {
                return IN_STOCK;
            }
            return held > 0 ? ALL_HELD : SOLD_OUT;
        }
    }
}
