package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.stock.StockLevel;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A product and its stock. With no sale it is a draft. It has {@code options} if, and only if, it is in a listing. */
public record Product(
        String key,
        String sku,
        String name,
        int price,
        @Nullable String imageUrl,
        @Nullable String saleKey,
        @Nullable String listingKey,
        @Nullable Map<String, String> options,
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

    /** None outside a listing. */
    public Map<String, String> chosen() {
        return requireNonNullElse(options, Map.of());
    }

    /** As a hold's line has them. */
    public @Nullable Map<String, String> optionsOfLine() {
        return chosen().isEmpty() ? null : options;
    }

    public StockLevel level() {
        return new StockLevel(key, available(), stockVersion);
    }
}
