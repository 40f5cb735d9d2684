package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.csv.Mistakes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Gathers one listing from the rows that speak of it, which need not be together. */
final class ListingDraft {
    /** A product whose values are still by position, since the options may be named on a later row. */
    private record Variant(Row row, List<@Nullable String> values) {}

    final int number;
    final @Nullable String[] optionNames = new String[ListingForm.MAX_OPTIONS];

    @Nullable
    String name;

    @Nullable
    String description;

    @Nullable
    List<String> pictures;

    private final Map<Integer, List<String>> valuesByPosition = new TreeMap<>();
    private final List<Variant> variants = new ArrayList<>(1);

    ListingDraft(int number) {
        this.number = number;
    }

    /** The first of two that a file gives stands, and a different second is a mistake. */
    static <T> @Nullable T agreed(@Nullable T earlier, @Nullable T now, int row, Column column, Mistakes mistakes) {
        if (earlier != null && now != null && !earlier.equals(now)) {
            mistakes.add(
                    row, column, "An earlier row of this listing says otherwise. Make them agree, or leave one blank.");
        }
        return earlier == null ? now : earlier;
    }

    void listValues(int position, List<String> values) {
        valuesByPosition.putIfAbsent(position, values);
    }

    void add(Row row, @Nullable String[] values) {
        variants.add(new Variant(row, Arrays.asList(values)));
    }

    boolean isEmpty() {
        return variants.isEmpty();
    }

    /** {@code finish} makes each row final, given its values in their order. */
    ListingRow toListing(String id, Mistakes mistakes, BiFunction<Row, List<String>, Row> finish) {
        var options = new ArrayList<ListingRow.Option>();
        for (int i = 0; i < optionNames.length; i++) {
            String option = optionNames[i];
            if (option != null) {
                options.add(new ListingRow.Option(option, valuesByPosition.getOrDefault(i, List.of())));
            }
        }
        var rows = new ArrayList<Row>(variants.size());
        for (Variant variant : variants) {
            Row row = variant.row();
            var chosen = new LinkedHashMap<String, String>();
            for (int i = 0; i < optionNames.length; i++) {
                String value = variant.values().get(i);
                String option = optionNames[i];
                if (value != null && option == null) {
                    mistakes.add(
                            row.number(),
                            Column.OPTIONS.get(i).name(),
                            "The row has a value, but no row of its listing names the option.");
                } else if (value != null) {
                    chosen.put(option, value);
                }
            }
            rows.add(finish.apply(
                    new Row(
                            row.number(),
                            row.sku(),
                            row.name(),
                            row.price(),
                            row.total(),
                            row.sale(),
                            row.imageUrl(),
                            id,
                            chosen.isEmpty() ? null : Map.copyOf(chosen),
                            row.source()),
                    List.copyOf(chosen.values())));
        }
        return new ListingRow(number, id, name, description, pictures, List.copyOf(options), rows);
    }
}
