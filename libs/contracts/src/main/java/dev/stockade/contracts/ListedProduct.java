package dev.stockade.contracts;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A product as buyers see it. One with no picture of its own has its listing's first. */
public record ListedProduct(
        String sku,
        String name,
        int price,
        String currency,
        @Nullable String imageUrl,
        String sale,
        @Nullable String listing,
        @Nullable Map<String, String> options,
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
