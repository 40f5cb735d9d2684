package dev.stockade.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the storefront's page says of itself before any script has run. {@code languages} are the shop's. */
public record LinkPreview(
        String shop,
        String title,
        @Nullable String summary,
        @Nullable String imageUrl,
        boolean listed,
        List<String> languages) {}
