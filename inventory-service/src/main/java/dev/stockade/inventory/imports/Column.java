package dev.stockade.inventory.imports;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns that an import may have. */
enum Column {
    SKU("sku"),
    NAME("name", "Product", "名称", "商品"),
    PRICE("price", "Price in %s", "价格", "价格（%s）"),
    TOTAL("total", "Total stock", "Units in stock", "总库存", "库存数量"),
    SALE("sale", "Sale ID", "活动", "活动编号"),
    IMAGE_URL("imageUrl", "Picture", "图片");

    private final String title;

    /** What the console calls it, in each language, with %s for the shop's currency. */
    private final String labels;

    Column(String title, String... labels) {
        this.title = title;
        this.labels = String.join("|", labels);
    }

    @JsonValue
    String title() {
        return title;
    }

    /** "Image URL" and "image_url" are imageUrl too. */
    static @Nullable Column titled(String heading) {
        return Arrays.stream(values())
                .filter(column -> plain(column.title).equals(plain(heading)))
                .findAny()
                .orElse(null);
    }

    static @Nullable Column labelled(String heading, Currency currency) {
        return Arrays.stream(values())
                .filter(column -> !column.labels.isEmpty()
                        && List.of(plain(column.labels.replace("%s", currency.getCurrencyCode()))
                                        .split("\\|"))
                                .contains(plain(heading)))
                .findAny()
                .orElse(null);
    }

    private static String plain(String heading) {
        return heading.replaceAll("[\\h_()（）-]", "").toLowerCase(Locale.ROOT);
    }
}
