package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Inputs;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an operator may edit on a product. Stock is not among it: that moves only by a stated difference. */
public record ProductDetails(
        String name,
        Integer price,
        @Nullable String imageUrl,
        @Nullable String sale,
        @Nullable String listing,
        @Nullable Map<String, String> options) {
    public ProductDetails {
        Inputs.text("name", name, Inputs.MAX_NAME_LENGTH);
        Inputs.within("price", price, 0, Inputs.MAX_PRICE);
        if (imageUrl != null) {
            Texts.url("imageUrl", imageUrl);
        }
        sale = sale == null ? null : Inputs.keyOf(Inputs.id("sale", sale));
        listing = listing == null ? null : Inputs.keyOf(Inputs.id("listing", listing));
        var chosen = checked(requireNonNullElse(options, Map.of()));
        if (listing == null && !chosen.isEmpty()) {
            throw Inputs.invalid("options need a listing.");
        }
        options = listing == null ? null : chosen;
    }

    public static ProductDetails of(Product product) {
        return new ProductDetails(
                product.name(),
                product.price(),
                product.imageUrl(),
                product.saleKey(),
                product.listingKey(),
                product.options());
    }

    public ProductDetails named(String newName) {
        return new ProductDetails(newName, price, imageUrl, sale, listing, options);
    }

    private static Map<String, String> checked(Map<String, String> options) {
        Inputs.within("The number of options", options.size(), 0, ListingForm.MAX_OPTIONS);
        var checked = new LinkedHashMap<String, String>();
        options.forEach((name, value) ->
                checked.put(ListingForm.Option.checkedName(name), ListingForm.Option.checkedValue(value)));
        return checked;
    }
}
