package dev.stockade.inventory.listing;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.ListedProduct;
import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Markdown;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductViews;
import dev.stockade.inventory.catalog.Products;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A listing with its products, as operators and as buyers see it. */
@Component
record ListingViews(Products products, ProductViews views) {
    /** {@code variants} are in the order of the values. Only operators are given {@code gridVersion}. */
    record View<V>(
            String id,
            @JsonUnwrapped ListingForm form,
            @Nullable String descriptionHtml,
            List<V> variants,
            @Nullable String gridVersion) {}

    List<View<ProductViews.ForOperator>> forOperator(List<Listing> listings) {
        var byListing = productsOf(listings);
        var shown = bySku(views.forOperator(flat(byListing)), ProductViews.ForOperator::sku);
        return listings.stream()
                .map(listing -> {
                    var variants = byListing.getOrDefault(listing.key(), List.of());
                    return view(listing, variants, shown, Grid.versionOf(listing, variants));
                })
                .toList();
    }

    /** With the variants that buyers may see and that are {@code wanted}. A listing that has none is left out. */
    List<View<ListedProduct>> forBuyer(List<Listing> listings, Predicate<ListedProduct> wanted) {
        var byListing = productsOf(listings);
        var shown =
                bySku(views.forBuyer(flat(byListing)).stream().filter(wanted).toList(), ListedProduct::sku);
        return listings.stream()
                .map(listing -> view(listing, byListing.getOrDefault(listing.key(), List.of()), shown, null))
                .filter(view -> !view.variants().isEmpty())
                .toList();
    }

    static List<Product> inOrder(Listing listing, List<Product> variants) {
        return variants.stream()
                .sorted(Comparator.comparing(Product::chosen, listing.form().variantOrder()))
                .toList();
    }

    Map<String, List<Product>> productsOf(List<Listing> listings) {
        return products.inListings(listings.stream().map(Listing::key).toList());
    }

    private static <V> View<V> view(
            Listing listing, List<Product> variants, Map<String, V> shown, @Nullable String version) {
        return new View<>(
                listing.id(),
                listing.form(),
                Markdown.toHtml(listing.form().description()),
                inOrder(listing, variants).stream()
                        .map(product -> shown.get(product.sku()))
                        .filter(Objects::nonNull)
                        .toList(),
                version);
    }

    private static List<Product> flat(Map<String, List<Product>> byListing) {
        return byListing.values().stream().flatMap(List::stream).toList();
    }

    private static <V> Map<String, V> bySku(List<V> views, Function<V, String> sku) {
        return views.stream().collect(Collectors.toMap(sku, view -> view));
    }
}
