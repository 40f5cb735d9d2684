package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.support.Inputs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a file says of one listing, from row {@code number} on. What it leaves blank is null, and so is kept. */
record ListingRow(
        int number,
        String id,
        @Nullable String name,
        @Nullable String description,
        @Nullable List<String> pictures,
        List<Option> options,
        List<Row> variants) {
    /** {@code values} are empty unless the file lists them all in their order. */
    record Option(String name, List<String> values) {}

    String key() {
        return Inputs.keyOf(id);
    }

    /** The listing as it is to be. No value is removed, and one that only a product names goes last. */
    ListingForm over(@Nullable ListingForm present) {
        var presentValues = new LinkedHashMap<String, List<String>>();
        (present == null ? List.<ListingForm.Option>of() : present.options())
                .forEach(option -> presentValues.put(option.name(), option.values()));
        var merged = options.stream()
                .map(option -> new ListingForm.Option(
                        option.name(),
                        Stream.of(
                                        option.values().stream(),
                                        presentValues.getOrDefault(option.name(), List.of()).stream(),
                                        variants.stream()
                                                .map(row -> row.chosen().get(option.name()))
                                                .filter(Objects::nonNull))
                                .flatMap(values -> values)
                                .distinct()
                                .toList()))
                .toList();
        if (present == null) {
            String anyName = variants.stream()
                    .map(Row::name)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(id);
            return new ListingForm(
                    requireNonNullElse(name, anyName), description, requireNonNullElse(pictures, List.of()), merged);
        }
        return new ListingForm(
                name == null || Row.isSameText(present.name(), name) ? present.name() : name,
                description == null || Row.isSameText(present.description(), description)
                        ? present.description()
                        : description,
                requireNonNullElse(pictures, present.pictures()),
                merged.isEmpty() ? present.options() : merged);
    }
}
