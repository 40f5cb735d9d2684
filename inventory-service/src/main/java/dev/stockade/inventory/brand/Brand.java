package dev.stockade.inventory.brand;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Texts;
import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the storefront presents the shop. The first of {@code languages} is for visitors who read none of them. */
public record Brand(
        String name,
        @Nullable String logoUrl,
        @Nullable String accentColor,
        List<String> languages,
        Map<String, String> links) {
    private static final List<String> LANGUAGES = List.of("en", "zh");
    private static final int MAX_LINKS = 12;
    private static final int MAX_LABEL = 40;

    public static final Brand NONE = new Brand("Stockade", null, null, LANGUAGES, Map.of());

    public Brand {
        name = Inputs.text("name", requireNonNullElse(name, "Stockade"), Inputs.MAX_NAME_LENGTH);
        if (logoUrl != null) {
            Texts.url("logoUrl", logoUrl);
        }
        if (accentColor != null && !accentColor.matches("#\\p{XDigit}{6}")) {
            throw Inputs.invalid("accentColor must be # and six hexadecimal digits, like #1f6f54.");
        }
        languages = requireNonNullElse(languages, LANGUAGES);
        if (languages.isEmpty()
                || LANGUAGES.stream().filter(languages::contains).count() != languages.size()) {
            throw Inputs.invalid("languages must list one or more of " + LANGUAGES + ", each once.");
        }
        links = requireNonNullElse(links, Map.of());
        Inputs.within("The number of links", links.size(), 0, MAX_LINKS);
        links.forEach(Brand::checkLink);
    }

    private static void checkLink(String label, @Nullable String url) {
        String field = "links." + Inputs.text("The label of a link", label, MAX_LABEL);
        if (!Inputs.text(field, url, Texts.MAX_URL).matches("(mailto|tel):\\S+")) {
            Texts.url(field, url);
        }
    }
}
