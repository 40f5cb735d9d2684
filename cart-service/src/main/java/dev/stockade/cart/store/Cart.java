package dev.stockade.cart.store;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a buyer means to order, sorted by SKU. It holds no stock and no prices. */
public record Cart(String version, List<Line> lines) {

    public record Line(String sku, int quantity) {}

    private static final String LINE = "line:";
    private static final String NEVER_CHANGED = "new";

    /** A version is the cart's origin and its last change, both random: a counter would repeat after Redis loses data. */
    static Cart of(Map<String, String> fields) {
        var lines = new TreeMap<>(fields)
                .entrySet().stream()
                        .filter(field -> field.getKey().startsWith(LINE))
                        .map(field ->
                                new Line(field.getKey().substring(LINE.length()), Integer.parseInt(field.getValue())))
                        .toList();
        return new Cart(fields.isEmpty() ? NEVER_CHANGED : fields.get("origin") + "." + fields.get("version"), lines);
    }

    static String originOf(String version) {
        return version.split("\\.", 2)[0];
    }
}
