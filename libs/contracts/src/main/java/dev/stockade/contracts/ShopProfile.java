package dev.stockade.contracts;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parts of the shop's brand that its mail and its orders need. */
public record ShopProfile(
        String name,
        @Nullable String logoUrl,
        @Nullable String accentColor,
        List<String> languages,
        Map<String, String> links) {
    public Optional<String> terms() {
        return Optional.ofNullable(links.get("terms"));
    }
}
