package dev.stockade.inventory.catalog;

import dev.stockade.support.Inputs;
import org.jspecify.annotations.Nullable;

/** Shows several products as one thing with options. It has no stock, price or sale of its own. */
public record Listing(String id, ListingForm form, long editVersion) {
    public String key() {
        return Inputs.keyOf(id);
    }

    public @Nullable String firstPicture() {
        return form.pictures().isEmpty() ? null : form.pictures().get(0);
    }
}
