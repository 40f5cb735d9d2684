package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.StockLevel;
import org.jspecify.annotations.Nullable;

/** A product and its stock. With no sale it is a draft. */
public record Product(
        String key,
        String sku,
        String name,
        int price,
        @Nullable String imageUrl,
        @Nullable String saleKey,
        int total,
        int held,
        int sold,
        long stockVersion,
        long editVersion) {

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

    public int available() {
        return total - held - sold;
    }

    public State state() {
        return State.of(available(), held);
    }

    public StockLevel level() {
        return new StockLevel(key, available(), stockVersion);
    }
}
