package dev.stockade.inventory.imports;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns that an import may have. */
enum Column {
    SKU("sku"),
    NAME("name"),
    PRICE("price"),
    TOTAL("total"),
    SALE("sale"),
    IMAGE_URL("imageUrl");

    private final String title;

    Column(String title) {
        this.title = title;
    }

    @JsonValue
    String title() {
        return title;
    }

    /** "Image URL" and "image_url" are imageUrl too. */
    static @Nullable Column titled(String heading) {
        String plain = heading.replaceAll("[\\h_-]", "");
        return Arrays.stream(values())
                .filter(column -> column.title.equalsIgnoreCase(plain))
                .findAny()
                .orElse(null);
    }
}
