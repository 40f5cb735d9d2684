package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.contracts.ListedProduct;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A product as operators and as buyers see it. */
@Component
public record ProductViews(Sales sales, Listings listings, ShopCurrency currency) {
    public record ForOperator(
            String sku,
            String name,
            int price,
            String currency,
            @Nullable String imageUrl,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String sale,

            @Nullable String listing,
            @Nullable Map<String, String> options,
            int total,
            int available,
            int held,
            int sold) {}

    public List<ForOperator> forOperator(Collection<Product> products) {
        var theirSales = sales.byKey(Product.saleKeysOf(products));
        var labels = labelsOf(products);
        return products.stream()
                .map(p -> new ForOperator(
                        p.sku(),
                        p.name(),
                        p.price(),
                        currency.code(),
                        p.imageUrl(),
                        find(theirSales, p.saleKey()).map(Sale::id).orElse(null),
                        find(labels, p.listingKey()).map(Listings.Label::id).orElse(null),
                        p.options(),
                        p.total(),
                        p.available(),
                        p.held(),
                        p.sold()))
                .toList();
    }

    /** Leaves out drafts, and the products of archived sales. */
    public List<ListedProduct> forBuyer(Collection<Product> products) {
        var theirSales = sales.byKey(Product.saleKeysOf(products));
        var labels = labelsOf(products);
        return products.stream()
                .flatMap(p -> find(theirSales, p.saleKey())
                        .filter(Sale::isShown)
                        .map(sale ->
                                listed(p, sale, find(labels, p.listingKey()).orElse(null)))
                        .stream())
                .toList();
    }

    private ListedProduct listed(Product product, Sale sale, Listings.@Nullable Label listing) {
        return new ListedProduct(
                product.sku(),
                product.name(),
                product.price(),
                currency.code(),
                product.imageUrl() == null && listing != null ? listing.picture() : product.imageUrl(),
                sale.id(),
                listing == null ? null : listing.id(),
                product.options(),
                product.available(),
                ListedProduct.State.of(product.available(), product.held()));
    }

    private Map<String, Listings.Label> labelsOf(Collection<Product> products) {
        return listings.labels(products.stream()
                .map(Product::listingKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
    }

    /** What a product names may have been deleted since the product was read. */
    private static <T> Optional<T> find(Map<String, T> byKey, @Nullable String key) {
        return Optional.ofNullable(key).map(byKey::get);
    }
}
