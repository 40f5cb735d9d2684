package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.support.Digests;
import dev.stockade.support.csv.Mistakes;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a row changes, beside the product that it names, which is null when the row creates it. The row has only the values
 * that change, so that the others cannot undo an edit or an adjustment made meanwhile.
 */
record Difference(Row row, @Nullable Product product, Map<String, Sale> sales) {

    enum Action {
        CREATE,
        UPDATE
    }

    record Field(String column, @Nullable Object from, Object to) {}

    /** It has a {@code sku} or a {@code listing}. */
    record Change(int row, @Nullable String sku, @Nullable String listing, Action action, List<Field> fields) {}

    boolean isNone() {
        return product != null && row.values().isEmpty();
    }

    Change change() {
        Map<String, @Nullable Object> replaced = product == null ? new HashMap<>() : row.replacedIn(product);
        var fields = row.values().entrySet().stream()
                .map(to -> new Field(
                        to.getKey(),
                        shown(to.getKey(), replaced.get(to.getKey())),
                        requireNonNullElse(shown(to.getKey(), to.getValue()), to.getValue())))
                .toList();
        return product == null
                ? new Change(row.number(), row.sku(), null, Action.CREATE, fields)
                : new Change(row.number(), product.sku(), null, Action.UPDATE, fields);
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

    /** Equal for two comparisons only if they make the same change, from the same values to the same values. */
    static long fingerprint(Row row, @Nullable Product product) {
        return fingerprint(row.key(), product == null ? null : row.replacedIn(product), row.values());
    }

    static long fingerprint(String key, @Nullable Object from, Object to) {
        return ByteBuffer.wrap(Digests.of(key, String.valueOf(from), to.toString()))
                .getLong();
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

    /** A sale is shown by its id, as that was first spelt. */
    private @Nullable Object shown(String field, @Nullable Object value) {
        Sale sale = field.equals(Column.SALE.title()) && value instanceof String key ? sales.get(key) : null;
        return sale == null ? value : sale.id();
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
