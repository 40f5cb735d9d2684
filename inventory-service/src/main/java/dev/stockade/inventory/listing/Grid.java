package dev.stockade.inventory.listing;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductDetails;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A listing and all of its products, as they are to be. {@code version} is the one that was read, and null for a new listing. */
record Grid(
        ListingForm listing,
        List<Variant> variants,
        @Nullable String version) {
    record Variant(
            String sku,
            @Nullable Map<String, String> options,
            Integer price,
            Integer total,
            @Nullable String sale,
            @Nullable String imageUrl) {
        Variant {
            Inputs.id("sku", sku);
            Inputs.within("total", total, 0, Inputs.MAX_STOCK);
        }

        String key() {
            return Inputs.keyOf(sku);
        }

        ProductDetails details(String name, String listing) {
            return new ProductDetails(name, price, imageUrl, sale, listing, options);
        }
    }

    Grid {
        Inputs.required("listing", listing);
        Inputs.within(
                "The number of variants", Inputs.required("variants", variants).size(), 0, ListingForm.MAX_VARIANTS);
        var seen = new HashSet<String>();
        for (Variant variant : variants) {
            if (!seen.add(Inputs.required("Each of variants", variant).key())) {
                throw ErrorCode.INVALID_REQUEST
                        .because(variant.sku() + " is in variants twice.", variant.sku())
                        .raise();
            }
        }
    }

    /** Moves with every edit of the listing or of one of its products, and with any total. Purchases leave it alone. */
    static String versionOf(Listing listing, List<Product> variants) {
        return Digests.hex(
                Long.toString(listing.editVersion()),
                variants.stream()
                        .map(each -> each.key() + " " + each.editVersion() + " " + each.total())
                        .toList()
                        .toString());
    }

    boolean isSaved(Listing stored, Map<String, Product> storedVariants) {
        return listing.equals(stored.form())
                && variants.size() == storedVariants.size()
                && variants.stream().allMatch(variant -> {
                    Product product = storedVariants.get(variant.key());
                    return product != null
                            && product.total() == variant.total()
                            && ProductDetails.of(product).equals(variant.details(product.name(), stored.key()));
                });
    }
}
