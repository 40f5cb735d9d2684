package dev.stockade.order.checkout;

import dev.stockade.contracts.Item;
import dev.stockade.support.Digests;
import dev.stockade.support.Inputs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The body of a checkout: lines or a cart's version. Lines of one SKU are added together. */
record OrderForm(
        @Nullable List<Item> lines,
        @Nullable String cartVersion,
        @Nullable Long expectedTotal,
        @Nullable Map<String, String> metadata) {

    private static final int MAX_METADATA_ENTRIES = 20;

    OrderForm {
        if ((lines == null) == (cartVersion == null)) {
            throw Inputs.invalid("Send either lines or cartVersion.");
        }
        if (lines != null) {
            lines = merged(lines);
        } else {
            Inputs.text("cartVersion", cartVersion, 200);
        }
        if (expectedTotal != null) {
            Inputs.within("expectedTotal", expectedTotal, 0, Inputs.MAX_ORDER_TOTAL);
        }
        metadata = metadata == null || metadata.isEmpty() ? null : checked(metadata);
    }

    private static Map<String, String> checked(Map<String, String> metadata) {
        Inputs.within("The number of entries in metadata", metadata.size(), 0, MAX_METADATA_ENTRIES);
        metadata.forEach(
                (name, value) -> Inputs.text("metadata." + Inputs.text("A name in metadata", name, 40), value, 500));
        return new TreeMap<>(metadata);
    }

    private static List<Item> merged(List<Item> lines) {
        var bySku = new LinkedHashMap<String, Item>();
        for (Item line : lines) {
            bySku.merge(Inputs.required("Each line", line).productKey(), line, OrderForm::sum);
        }
        Inputs.within("The number of lines", bySku.size(), 1, Inputs.MAX_LINES);
        return List.copyOf(bySku.values());
    }

    private static Item sum(Item first, Item second) {
        int quantity = first.quantity() + second.quantity();
        Inputs.within("The sum of the quantities of " + first.sku(), quantity, 1, Inputs.MAX_QUANTITY);
        return new Item(first.sku(), quantity);
    }

    /** Equal for two bodies that ask for the same, whatever the order of their lines and the case of their SKUs. */
    String fingerprint() {
        String asked = lines == null
                ? "cart " + cartVersion
                : lines.stream()
                        .map(line -> line.productKey() + "*" + line.quantity())
                        .sorted()
                        .collect(Collectors.joining(","));
        var parts = new ArrayList<>(List.of(asked, String.valueOf(expectedTotal)));
        if (metadata != null) {
            metadata.forEach((name, value) -> parts.addAll(List.of(name, value)));
        }
        return Digests.hex(parts.toArray(String[]::new));
    }
}
