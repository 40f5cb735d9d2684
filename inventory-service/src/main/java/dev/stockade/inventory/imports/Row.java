package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.ChangeLog;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a file says of one product. A blank cell or a missing column is null. */
record Row(
        int number,
        String sku,
        @Nullable String name,
        @Nullable Integer price,
        @Nullable Integer total,
        @Nullable String sale,
        @Nullable String imageUrl) {

    String key() {
        return Inputs.keyOf(sku);
    }

    @Nullable
    String saleKey() {
        return sale == null ? null : Inputs.keyOf(sale);
    }

    /** As the change log shows it. {@code product} is what the row changed, and null if it created one. */
    ChangeLog.Change logged(@Nullable Product product) {
        var set = values();
        set.values().removeIf(Objects::isNull);
        if (product == null) {
            return new ChangeLog.Change("product.created", sku, set, null);
        }
        var before = new Row(
                        number,
                        sku,
                        product.name(),
                        product.price(),
                        product.total(),
                        product.saleKey(),
                        product.imageUrl())
                .values();
        before.keySet().retainAll(set.keySet());
        return new ChangeLog.Change("product.changed", product.sku(), set, before);
    }

    private Map<String, @Nullable Object> values() {
        var values = new LinkedHashMap<String, @Nullable Object>();
        values.put(Column.NAME.title(), name);
        values.put(Column.PRICE.title(), price);
        values.put(Column.TOTAL.title(), total);
        values.put(Column.SALE.title(), saleKey());
        values.put(Column.IMAGE_URL.title(), imageUrl);
        return values;
    }
}
