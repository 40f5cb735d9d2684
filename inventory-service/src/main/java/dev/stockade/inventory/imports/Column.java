package dev.stockade.inventory.imports;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.stockade.support.csv.Mistakes;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of Stockade's own files. Those of another shop's stand for them: see {@link Format}. */
enum Column implements Mistakes.Titled {
    SKU("sku"),
    NAME("name", "Product", "名称", "商品"),
    PRICE("price", "Price in %s", "价格", "价格（%s）"),
    TOTAL("total", "Total stock", "Units in stock", "总库存", "库存数量"),
    SALE("sale", "Sale ID", "活动", "活动编号"),
    IMAGE_URL("imageUrl", "Picture", "图片"),
    LISTING("listing"),
    LISTING_NAME("listingName"),
    LISTING_DESCRIPTION("listingDescription"),
    LISTING_PICTURES("listingPictures"),
    OPTION1_NAME("option1Name"),
    OPTION1_VALUE("option1Value"),
    OPTION1_VALUES("option1Values"),
    OPTION2_NAME("option2Name"),
    OPTION2_VALUE("option2Value"),
    OPTION2_VALUES("option2Values"),
    OPTION3_NAME("option3Name"),
    OPTION3_VALUE("option3Value"),
    OPTION3_VALUES("option3Values");

    /** {@code values} has all of the option's values, in their order, each on a line. */
    record Option(Column name, Column value, Column values) {}

    static final List<Option> OPTIONS = List.of(
            new Option(OPTION1_NAME, OPTION1_VALUE, OPTION1_VALUES),
            new Option(OPTION2_NAME, OPTION2_VALUE, OPTION2_VALUES),
            new Option(OPTION3_NAME, OPTION3_VALUE, OPTION3_VALUES));

    /** In a file with no column for the listing, headings like these are a shop's own. */
    static final Set<Column> OF_A_LISTING = Set.copyOf(EnumSet.range(LISTING_NAME, OPTION3_VALUES));

    private final String title;

    /** What the console calls it, in each language, with %s for the shop's currency. */
    private final String labels;

    Column(String title, String... labels) {
        this.title = title;
        this.labels = String.join("|", labels);
    }

    @JsonValue
    @Override
    public String title() {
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

    static String plain(String heading) {
        return heading.replaceAll("[\\h_()（）-]", "").toLowerCase(Locale.ROOT);
    }
}
