package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.support.Digests;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row beside the product that it names, which is null when the row creates it. */
record Difference(Row row, @Nullable Product product, Map<String, Sale> sales) {

    enum Action {
        CREATE,
        UPDATE
    }

    record Field(Column column, @Nullable Object from, Object to) {}

    record Change(int row, String sku, Action action, List<Field> fields) {}

    /** Has no fields when the row changes nothing. */
    Change change() {
        var fields = new ArrayList<Field>();
        compare(fields, Column.NAME, Product::name, row.name());
        compare(fields, Column.PRICE, Product::price, row.price());
        compare(fields, Column.TOTAL, Product::total, row.total());
        compare(fields, Column.SALE, existing -> saleId(existing.saleKey()), saleId(row.saleKey()));
        compare(fields, Column.IMAGE_URL, Product::imageUrl, row.imageUrl());
        return product == null
                ? new Change(row.number(), row.sku(), Action.CREATE, fields)
                : new Change(row.number(), product.sku(), Action.UPDATE, fields);
    }

    void check(boolean setTotals, Mistakes mistakes) {
        if (row.sale() != null && !sales.containsKey(row.saleKey())) {
            mistakes.add(row.number(), Column.SALE, "There is no sale " + row.sale() + ". Create it first.");
        }
        if (product == null) {
            require(Column.NAME, row.name(), mistakes);
            require(Column.PRICE, row.price(), mistakes);
            require(Column.TOTAL, row.total(), mistakes);
        } else if (!setTotals && row.total() != null && row.total() != product.total()) {
            mistakes.add(
                    row.number(),
                    Column.TOTAL,
                    Mistakes.Code.TOTAL_DIFFERS,
                    "%s has a total of %d, not %d. Leave the cell blank to keep that, or import with setTotals=true."
                            .formatted(product.sku(), product.total(), row.total()));
        } else {
            requireRoom(row, product, mistakes);
        }
    }

    static void requireRoom(Row row, Product product, Mistakes mistakes) {
        int committed = product.held() + product.sold();
        if (row.total() != null && row.total() < committed) {
            mistakes.add(
                    row.number(),
                    Column.TOTAL,
                    "%d units of %s are held or sold, so its total cannot be %d."
                            .formatted(committed, product.sku(), row.total()));
        }
    }

    /** Only the values that change, so that the others cannot undo an edit or an adjustment made meanwhile. */
    Row toWrite() {
        return product == null
                ? row
                : new Row(
                        row.number(),
                        row.sku(),
                        unless(product.name(), row.name()),
                        unless(product.price(), row.price()),
                        unless(product.total(), row.total()),
                        unless(product.saleKey(), row.saleKey()),
                        unless(product.imageUrl(), row.imageUrl()));
    }

    /** Equal for two comparisons only if they make the same change, from the same values to the same values. */
    static long fingerprint(Row toWrite, @Nullable Product product) {
        var parts = new ArrayList<>(List.of(toWrite.key(), String.valueOf(product == null)));
        BiConsumer<Function<Product, @Nullable Object>, @Nullable Object> add = (field, to) -> parts.add(
                to == null ? "" : (product == null ? "" : Objects.toString(field.apply(product), "")) + "\n" + to);
        add.accept(Product::name, toWrite.name());
        add.accept(Product::price, toWrite.price());
        add.accept(Product::total, toWrite.total());
        add.accept(Product::saleKey, toWrite.saleKey());
        add.accept(Product::imageUrl, toWrite.imageUrl());
        return ByteBuffer.wrap(Digests.of(parts.toArray(String[]::new))).getLong();
    }

    private static <T> @Nullable T unless(@Nullable T present, @Nullable T wanted) {
        return Objects.equals(present, wanted) ? null : wanted;
    }

    Stage stage() {
        if (product == null) {
            return Stage.NEW;
        }
        if (product.held() > 0) {
            return Stage.BEING_BOUGHT;
        }
        Sale sale = product.saleKey() == null ? null : sales.get(product.saleKey());
        return sale != null && sale.state() == Sale.State.OPEN ? Stage.ON_SALE : Stage.OFF_SALE;
    }

    private void compare(
            List<Field> fields, Column column, Function<Product, @Nullable Object> field, @Nullable Object to) {
        Object from = product == null ? null : field.apply(product);
        if (to != null && !to.equals(from)) {
            fields.add(new Field(column, from, to));
        }
    }

    private @Nullable String saleId(@Nullable String key) {
        Sale sale = key == null ? null : sales.get(key);
        return sale == null ? null : sale.id();
    }

    private void require(Column column, @Nullable Object value, Mistakes mistakes) {
        if (value == null) {
            mistakes.add(
                    row.number(),
                    column,
                    "There is no product " + row.sku() + ", and a new one needs a " + column.title() + ".");
        }
    }
}
