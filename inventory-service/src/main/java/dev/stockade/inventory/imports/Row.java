package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.ChangeLog;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a file says of one product. A blank cell or a missing column is null. */
record Row(
        int number,
        String sku,
        @Nullable String name,
        @Nullable Integer price,
        @Nullable Integer total,
        @Nullable String sale,
        @Nullable String imageUrl,
        @Nullable String listing,
        @Nullable Map<String, String> options,
        Source source) {

    /** Another shop's row may have no stock figure, and one that is not on sale there does not go on sale here. */
    enum Source {
        OWN,
        ON_SALE_ELSEWHERE,
        HIDDEN_ELSEWHERE
    }

    String key() {
        return Inputs.keyOf(sku);
    }

    @Nullable
    String saleKey() {
        return sale == null ? null : Inputs.keyOf(sale);
    }

    @Nullable
    String listingKey() {
        return listing == null ? null : Inputs.keyOf(listing);
    }

    Map<String, String> chosen() {
        return requireNonNullElse(options, Map.of());
    }

    /** A cell is read without the spaces around it, so those are no difference. */
    static boolean isSameText(@Nullable String stored, String cell) {
        return stored != null && Cells.trim(stored).equals(Cells.trim(cell));
    }

    /** All that it sets on the product, which is null if it is new. A value that would not change is null. */
    Row changing(@Nullable Product product, @Nullable String saleOfNewRows) {
        boolean joinsListing =
                listing != null && (product == null || !Objects.equals(product.listingKey(), listingKey()));
        Map<String, String> wanted = joinsListing ? chosen() : options;
        if (product == null) {
            return new Row(
                    number,
                    sku,
                    name,
                    price,
                    total == null && source != Source.OWN ? Integer.valueOf(0) : total,
                    sale == null && source != Source.HIDDEN_ELSEWHERE ? saleOfNewRows : sale,
                    imageUrl,
                    listing,
                    wanted,
                    source);
        }
        return new Row(
                number,
                sku,
                name != null && isSameText(product.name(), name) ? null : name,
                unless(product.price(), price),
                unless(product.total(), total),
                Objects.equals(product.saleKey(), saleKey()) ? null : sale,
                imageUrl != null && isSameText(product.imageUrl(), imageUrl) ? null : imageUrl,
                joinsListing ? listing : null,
                unless(product.options(), wanted),
                source);
    }

    /** The values that it has, by the names of a product's fields. */
    Map<String, Object> values() {
        var values = new LinkedHashMap<String, Object>();
        BiConsumer<String, @Nullable Object> add =
                (field, value) -> Optional.ofNullable(value).ifPresent(given -> values.put(field, given));
        add.accept("name", name);
        add.accept("price", price);
        add.accept("total", total);
        add.accept("sale", saleKey());
        add.accept("imageUrl", imageUrl);
        add.accept("listing", listingKey());
        add.accept("options", options == null ? null : new TreeMap<>(options));
        return values;
    }

    /** What {@link #values} replace, with null for a field that had none. */
    Map<String, @Nullable Object> replacedIn(Product product) {
        var present = new Row(
                        number,
                        sku,
                        product.name(),
                        product.price(),
                        product.total(),
                        product.saleKey(),
                        product.imageUrl(),
                        product.listingKey(),
                        product.options(),
                        source)
                .values();
        var replaced = new LinkedHashMap<String, @Nullable Object>();
        values().keySet().forEach(field -> replaced.put(field, present.get(field)));
        return replaced;
    }

    /** As the change log shows it. {@code product} is what the row changed, and null if it created one. */
    ChangeLog.Change logged(@Nullable Product product) {
        return product == null
                ? new ChangeLog.Change("product.created", sku, values(), null)
                : new ChangeLog.Change("product.changed", product.sku(), values(), replacedIn(product));
    }

    private static <T> @Nullable T unless(@Nullable T present, @Nullable T wanted) {
        return Objects.equals(present, wanted) ? null : wanted;
    }
}
