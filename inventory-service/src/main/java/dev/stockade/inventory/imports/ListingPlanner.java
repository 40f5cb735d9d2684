package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.support.RefusedException;
import dev.stockade.support.csv.Mistakes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Compares a file's listings with the catalogue's, in no transaction and with no lock. */
@Component
record ListingPlanner(Listings listings, Products products) {
    /** The largest listing is over 100 KiB, and has 250 products. */
    private static final int LISTINGS_PER_READ = 100;

    void plan(List<ListingRow> rows, Plan plan, Mistakes mistakes) {
        for (List<ListingRow> chunk : Plan.chunksOf(rows, LISTINGS_PER_READ)) {
            var existing = listings.byKey(chunk.stream().map(ListingRow::key).toList());
            Map<String, List<Product>> variants =
                    existing.isEmpty() ? Map.of() : products.inListings(existing.keySet());
            for (ListingRow row : chunk) {
                Listing present = existing.get(row.key());
                try {
                    ListingForm wanted = row.over(present == null ? null : present.form());
                    checkVariants(row, wanted, variants.getOrDefault(row.key(), List.of()), mistakes);
                    plan.add(new ListingDifference(
                            row.number(), present == null ? row.id() : present.id(), wanted, present));
                } catch (RefusedException refused) {
                    mistakes.add(row.number(), Column.LISTING, refused.refusal().detail());
                }
            }
        }
    }

    /** The listing's present products, with the file's laid over them. */
    private static void checkVariants(
            ListingRow listing, ListingForm wanted, List<Product> present, Mistakes mistakes) {
        var optionsByKey = new LinkedHashMap<String, Map<String, String>>();
        var rowByKey = new HashMap<String, Integer>();
        present.forEach(product -> optionsByKey.put(product.key(), product.chosen()));
        for (Row row : listing.variants()) {
            Map<String, String> kept = requireNonNullElse(optionsByKey.remove(row.key()), Map.of());
            optionsByKey.put(row.key(), requireNonNullElse(row.options(), kept));
            rowByKey.put(row.key(), row.number());
        }
        wanted.refusalOf(optionsByKey)
                .ifPresent(refusal -> mistakes.add(
                        rowByKey.getOrDefault(refusal.sku(), listing.number()), Column.LISTING, refusal.detail()));
    }
}
