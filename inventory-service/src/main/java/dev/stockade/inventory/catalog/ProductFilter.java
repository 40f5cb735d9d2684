package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Inputs;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which products a list has. {@code alone} leaves out those in a listing. */
public record ProductFilter(
        @Nullable String saleKey,
        boolean forBuyers,
        boolean alone,
        @Nullable String search) {
    public static ProductFilter forBuyers(Sales sales, @Nullable String sale, boolean alone) {
        return new ProductFilter(
                sale == null ? null : sales.getShown(Inputs.id("sale", sale)).key(), true, alone, null);
    }

    public static ProductFilter forOperator(
            Sales sales, @Nullable String sale, boolean alone, @Nullable String search) {
        return new ProductFilter(
                sale == null ? null : sales.get(Inputs.id("sale", sale)).key(),
                false,
                alone,
                search == null ? null : Inputs.text("search", search, Inputs.MAX_NAME_LENGTH));
    }

    /** As SQL over the table of products. An unlisted sale's are found only by naming the sale. */
    String condition() {
        var all = new StringJoiner(" and ").setEmptyValue("true");
        if (saleKey != null) {
            all.add("sale_key = :sale");
        } else if (forBuyers) {
            all.add("sale_key in (select key from sale where visibility = 'LISTED')");
        }
        if (alone) {
            all.add("listing_key is null");
        }
        if (search != null) {
            all.add("(name ~ :search or sku ~ :search)");
        }
        return all.toString();
    }

    Map<String, String> parameters() {
        return Map.of("sale", requireNonNullElse(saleKey, ""), "search", inAnyCase(requireNonNullElse(search, "")));
    }

    /** A regular expression that finds exactly this text. PostgreSQL's own lower() knows only ASCII in the C locale. */
    private static String inAnyCase(String text) {
        return text.codePoints()
                .mapToObj(
                        c -> "[\\U%08x\\U%08x\\U%08x]".formatted(c, Character.toLowerCase(c), Character.toUpperCase(c)))
                .collect(Collectors.joining());
    }
}
