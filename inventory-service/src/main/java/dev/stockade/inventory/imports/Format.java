package dev.stockade.inventory.imports;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whose file it is, and which of its headings stand for which {@link Column}. */
@SuppressWarnings("ImmutableEnumChecker") // Map.copyOf is immutable.
enum Format {
    STOCKADE(Map.of()),
    /** The older heading, and then the newer. */
    SHOPIFY(Map.ofEntries(
            Map.entry(Column.LISTING, "Handle|URL handle"),
            Map.entry(Column.NAME, "Title"),
            Map.entry(Column.LISTING_DESCRIPTION, "Body (HTML)|Description"),
            Map.entry(Column.LISTING_PICTURES, "Image Src|Product image URL"),
            Map.entry(Column.SKU, "Variant SKU|SKU"),
            Map.entry(Column.PRICE, "Variant Price|Price"),
            Map.entry(Column.TOTAL, "Variant Inventory Qty|Inventory quantity"),
            Map.entry(Column.IMAGE_URL, "Variant Image|Variant image URL"),
            Map.entry(Column.OPTION1_NAME, "Option1 Name"),
            Map.entry(Column.OPTION1_VALUE, "Option1 Value"),
            Map.entry(Column.OPTION2_NAME, "Option2 Name"),
            Map.entry(Column.OPTION2_VALUE, "Option2 Value"),
            Map.entry(Column.OPTION3_NAME, "Option3 Name"),
            Map.entry(Column.OPTION3_VALUE, "Option3 Value"))),
    WOOCOMMERCE(Map.of(
            Column.LISTING, "Parent",
            Column.NAME, "Name",
            Column.LISTING_DESCRIPTION, "Description",
            Column.LISTING_PICTURES, "Images",
            Column.SKU, "SKU",
            Column.PRICE, "Regular price",
            Column.TOTAL, "Stock"));

    private final Map<String, Column> columns;

    Format(Map<Column, String> headings) {
        var byHeading = new HashMap<String, Column>();
        headings.forEach((column, names) ->
                List.of(names.split("\\|")).forEach(name -> byHeading.put(Column.plain(name), column)));
        this.columns = Map.copyOf(byHeading);
    }

    /** Null for a row that is no header of another shop's file. */
    static @Nullable Format ofAnotherShop(List<String> row) {
        var headings = row.stream().map(Column::plain).collect(Collectors.toSet());
        Predicate<Column> shopifyHas =
                column -> headings.stream().anyMatch(each -> SHOPIFY.columns.get(each) == column);
        if (shopifyHas.test(Column.LISTING) && shopifyHas.test(Column.NAME)) {
            return SHOPIFY;
        }
        return headings.containsAll(List.of("type", "name", "regularprice")) ? WOOCOMMERCE : null;
    }

    @Nullable
    Column columnOf(String heading) {
        return columns.get(Column.plain(heading));
    }
}
