package dev.stockade.inventory.listing;

import dev.stockade.contracts.ListedProduct;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.ProductFilter;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The listings that buyers can see. */
@RestController
record ListingEndpoints(Listings listings, Sales sales, ListingViews views) {
    @GetMapping("/api/listings")
    Page<ListingViews.View<ListedProduct>> list(@RequestParam(required = false) @Nullable String sale, Paging paging) {
        var page = listings.withProducts(ProductFilter.forBuyers(sales, sale, false), paging);
        Predicate<String> isWanted = sale != null ? sale::equalsIgnoreCase : listedSales();
        return new Page<>(views.forBuyer(page.items(), variant -> isWanted.test(variant.sale())), page.next());
    }

    /** A listing that is in a listed sale does not give away an unlisted one that it is in too. */
    @GetMapping("/api/listings/{id}")
    ListingViews.View<ListedProduct> get(
            @PathVariable String id, @RequestParam(required = false) @Nullable String sale) {
        var listing = List.of(listings.get(Inputs.id("id", id)));
        Predicate<String> isWanted = sale != null ? sale::equalsIgnoreCase : listedSales();
        var shown = views.forBuyer(listing, variant -> isWanted.test(variant.sale()));
        return (shown.isEmpty() && sale == null ? views.forBuyer(listing, variant -> true) : shown)
                .stream().findAny().orElseThrow(() -> Refusal.unknownListing(id).raise());
    }

    private Predicate<String> listedSales() {
        var known = new HashMap<String, Boolean>();
        return sale -> known.computeIfAbsent(sale, id -> sales.get(id).visibility() == Sale.Visibility.LISTED);
    }
}
