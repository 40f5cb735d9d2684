package dev.stockade.inventory.catalog;

import dev.stockade.contracts.ListedProduct;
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

    public int available() {
        return total - held - sold;
    }

    public ListedProduct.State state() {
        return ListedProduct.State.of(available(), held);
    }

    public StockLevel level() {
        return new StockLevel(key, available(), stockVersion);
    }
}
