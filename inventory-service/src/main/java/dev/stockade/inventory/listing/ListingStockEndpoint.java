package dev.stockade.inventory.listing;

import dev.stockade.contracts.ListingStock;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.Sql;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Gives order-service the stock for a sale's report by listing. */
@RestController
record ListingStockEndpoint(Listings listings, Sales sales, ListingViews views, JdbcClient jdbc) {
    private record Taken(long held, long sold) {}

    /** Empty if there is no such sale. */
    @Read
    @GetMapping("/internal/listing-stock")
    List<Page<ListingStock>> read(@RequestParam String sale, Paging paging) {
        if (sales.byKey(List.of(sale)).isEmpty()) {
            return List.of();
        }
        var page = listings.everIn(sale, paging);
        var byListing = views.productsOf(page.items());
        var taken = jdbc.sql(
                        "select product_key, held, sold from sale_product where sale_key = ? and product_key = any(?::text[])")
                .param(sale)
                .param(Sql.column(
                        byListing.values().stream().flatMap(List::stream).toList(), Product::key))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> new Taken(row.getLong(2), row.getLong(3))));
        return List.of(page.map(listing -> new ListingStock(
                listing.id(),
                listing.form().name(),
                listing.firstPicture(),
                ListingViews.inOrder(listing, byListing.getOrDefault(listing.key(), List.of())).stream()
                        .filter(product -> sale.equals(product.saleKey()) || taken.containsKey(product.key()))
                        .map(product -> variant(product, sale, taken.getOrDefault(product.key(), new Taken(0, 0))))
                        .toList())));
    }

    private static ListingStock.Variant variant(Product product, String sale, Taken taken) {
        return new ListingStock.Variant(
                product.sku(),
                product.chosen(),
                product.price(),
                sale.equals(product.saleKey()) ? product.available() : 0,
                taken.held(),
                taken.sold());
    }
}
