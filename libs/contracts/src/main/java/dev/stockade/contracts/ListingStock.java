package dev.stockade.contracts;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sale has done with one listing. {@code available} counts only the products that are in the sale now. */
public record ListingStock(String id, String name, @Nullable String imageUrl, List<Variant> variants) {
    public record Variant(String sku, Map<String, String> options, int price, long available, long held, long sold) {}
}
