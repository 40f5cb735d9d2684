package dev.stockade.order.store;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Cells;
import dev.stockade.support.Digests;
import dev.stockade.support.Inputs;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where an order goes. {@code country} is an ISO 3166-1 code. */
public record Delivery(
        String email,
        String name,
        String line1,
        @Nullable String line2,
        String city,
        @Nullable String region,
        @Nullable String postalCode,
        String country,
        @Nullable String phone) {
    /** Kosovo has no code in the standard, and carriers use XK. */
    private static final Set<String> COUNTRIES =
            Stream.concat(Stream.of(Locale.getISOCountries()), Stream.of("XK")).collect(Collectors.toUnmodifiableSet());

    private static final int MAX_LINE = 100;
    private static final int MAX_CODE = 30;

    public Delivery {
        email = Inputs.email("email", email);
        name = line("name", name, MAX_LINE);
        line1 = line("line1", line1, MAX_LINE);
        line2 = optional("line2", line2, MAX_LINE);
        city = line("city", city, MAX_LINE);
        region = optional("region", region, MAX_LINE);
        postalCode = optional("postalCode", postalCode, MAX_CODE);
        phone = optional("phone", phone, MAX_CODE);
        country = line("country", country, MAX_LINE).toUpperCase(Locale.ROOT);
        if (!isCountry(country)) {
            throw Inputs.invalid("country must be a two-letter ISO 3166 code, like US or GB.");
        }
    }

    public static boolean isCountry(String code) {
        return COUNTRIES.contains(code);
    }

    /** Without letter case or accents, so that a name is found as staff type it. */
    static List<String> wordsOf(String text) {
        String plain = plain(text);
        return plain.contains("@")
                ? List.of(plain)
                : Stream.of(plain.split("[^\\p{L}\\p{N}]+"))
                        .filter(word -> !word.isEmpty())
                        .toList();
    }

    List<String> searchWords() {
        return Stream.concat(wordsOf(name).stream(), wordsOf(email).stream()).toList();
    }

    /** Equal for spellings of one address. A postal code says more than a region, which people write in several ways. */
    String addressKey() {
        String place = String.join(
                " ",
                line1,
                requireNonNullElse(line2, ""),
                city,
                requireNonNullElse(postalCode, requireNonNullElse(region, "")));
        return Digests.hex(country, plain(place).replaceAll("[^\\p{L}\\p{N}]", ""));
    }

    /** So that no log or exception can quote an address. */
    @Override
    public String toString() {
        return "(an address in " + country + ")";
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .strip();
    }

    private static String line(String field, @Nullable String value, int maxLength) {
        return Inputs.text(field, Cells.trim(Inputs.required(field, value)), maxLength);
    }

    private static @Nullable String optional(String field, @Nullable String value, int maxLength) {
        return value == null || Cells.trim(value).isEmpty() ? null : line(field, value, maxLength);
    }
}
