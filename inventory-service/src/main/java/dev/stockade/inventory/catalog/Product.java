package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.StockLevel;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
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

    public static Set<String> saleKeysOf(Collection<Product> products) {
        return products.stream().map(Product::saleKey).filter(Objects::nonNull).collect(Collectors.toSet());
    }

    public StockLevel level() {
        return new StockLevel(key, available(), stockVersion);
    }
}
