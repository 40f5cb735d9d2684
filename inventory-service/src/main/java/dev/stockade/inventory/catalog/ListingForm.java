package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Cells;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an operator sets on a listing. Its options, and their values, keep the order in which they were given. */
public record ListingForm(String name, @Nullable String description, List<String> pictures, List<Option> options) {
    public static final int MAX_OPTIONS = 3;
    public static final int MAX_VARIANTS = 250;
    public static final int MAX_VALUES = MAX_VARIANTS;
    public static final int MAX_PICTURES = 50;
    public static final int MAX_OPTION_NAME = 30;
    public static final int MAX_VALUE = 100;

    public record Option(String name, List<String> values) {
        public Option {
            name = checkedName(name);
            Inputs.within(
                    "The number of values of " + name,
                    Inputs.required("options.values", values).size(),
                    1,
                    MAX_VALUES);
            values = values.stream().map(Option::checkedValue).toList();
            requireDistinct("The values of " + name, values);
        }

        public static String checkedName(@Nullable String name) {
            return trimmed("An option's name", name, MAX_OPTION_NAME);
        }

        public static String checkedValue(@Nullable String value) {
            return trimmed("An option's value", value, MAX_VALUE);
        }

        /** An accent can be stored in two ways, which must not make two values that look the same. */
        private static String trimmed(String field, @Nullable String text, int maxLength) {
            return Inputs.text(
                    field,
                    Normalizer.normalize(Cells.trim(Inputs.required(field, text)), Normalizer.Form.NFC),
                    maxLength);
        }
    }

    public ListingForm {
        Inputs.text("name", name, Inputs.MAX_NAME_LENGTH);
        description = Texts.description("description", description);
        pictures = requireNonNullElse(pictures, List.of());
        Inputs.within("The number of pictures", pictures.size(), 0, MAX_PICTURES);
        pictures.forEach(url -> Texts.url("pictures", url));
        options = requireNonNullElse(options, List.of());
        Inputs.within("The number of options", options.size(), 0, MAX_OPTIONS);
        requireDistinct(
                "The names of options",
                options.stream()
                        .map(option ->
                                Inputs.required("Each of options", option).name())
                        .toList());
    }

    public List<String> optionNames() {
        return options.stream().map(Option::name).toList();
    }

    /** A product's values, in the order of the options. */
    public List<String> valuesOf(Map<String, String> chosen) {
        return options.stream()
                .map(option -> chosen.getOrDefault(option.name(), ""))
                .toList();
    }

    /** By the first option's values, then by the second's. */
    public Comparator<Map<String, String>> variantOrder() {
        return Comparator.comparingInt(chosen -> {
            int rank = 0;
            for (Option option : options) {
                rank = rank * MAX_VALUES + option.values().indexOf(chosen.get(option.name()));
            }
            return rank;
        });
    }

    /** Why these cannot be its products, given by SKU. Of two with the same options, the later is named. */
    public Optional<Refusal> refusalOf(Map<String, Map<String, String>> optionsBySku) {
        var skuByOptions = new HashMap<Map<String, String>, String>();
        for (var variant : optionsBySku.entrySet()) {
            String sku = variant.getKey();
            Optional<String> misfit = misfit(sku, variant.getValue());
            if (misfit.isPresent()) {
                return misfit.map(detail -> ErrorCode.INVALID_REQUEST.because(detail, sku));
            }
            String twin = skuByOptions.put(variant.getValue(), sku);
            if (twin != null) {
                return Optional.of(ErrorCode.ALREADY_EXISTS.because(
                        twin + " and " + sku
                                + " would have the same options, so a buyer could not choose between them.",
                        sku));
            }
            if (skuByOptions.size() > MAX_VARIANTS) {
                return Optional.of(ErrorCode.INVALID_REQUEST.because(
                        "A listing has at most " + MAX_VARIANTS + " products. Split this one.", sku));
            }
        }
        return Optional.empty();
    }

    private Optional<String> misfit(String sku, Map<String, String> chosen) {
        if (!chosen.keySet().equals(Set.copyOf(optionNames()))) {
            return Optional.of("%s must have a value for each of its listing's options %s, and has them for %s."
                    .formatted(sku, optionNames(), chosen.keySet()));
        }
        return options.stream()
                .filter(option -> !option.values().contains(chosen.get(option.name())))
                .findFirst()
                .map(option -> "%s would have the %s \"%s\", which is not among its listing's values."
                        .formatted(sku, option.name(), chosen.get(option.name())));
    }

    private static void requireDistinct(String what, List<String> texts) {
        var seen = new HashSet<String>();
        for (String text : texts) {
            if (!seen.add(text)) {
                throw Inputs.invalid(what + " must differ, and \"" + text + "\" is there twice.");
            }
        }
    }
}
