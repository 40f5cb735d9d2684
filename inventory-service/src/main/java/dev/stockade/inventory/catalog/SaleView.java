package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/** A sale with its words and picture, which a checkout has no need to read. */
public record SaleView(
        @JsonUnwrapped Sale sale,
        @Nullable String description,
        @Nullable String heroUrl) {
    @JsonProperty
    @Nullable
    String descriptionHtml() {
        return Markdown.toHtml(description);
    }
}
