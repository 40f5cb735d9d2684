package dev.stockade.support;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The API's rules for single values. Each method returns a good value, or refuses and names the field. */
public final class Inputs {

    public static final int MAX_QUANTITY = 10_000;
    public static final int MAX_LINES = 100;
    public static final int MAX_PRICE = 1_000_000_000;
    public static final int MAX_STOCK = 1_000_000_000;
    public static final long MAX_ORDER_TOTAL = (long) MAX_PRICE * MAX_QUANTITY * MAX_LINES;
    public static final int MAX_DRY_RUN_BUYERS = 100_000;
    public static final int MAX_NAME_LENGTH = 200;
    /** Three options, with the longest names and values. */
    public static final int MAX_OPTIONS_BYTES = 1600;

    /** An order's line with the longest SKU, name and options. */
    public static final int MAX_LINE_BYTES = 1024 + MAX_OPTIONS_BYTES;

    public static final int MAX_JSON_BYTES = 64 * 1024;
    public static final int MAX_IMPORT_BYTES = 20 * 1024 * 1024;
    public static final int MAX_PICTURE_BYTES = 10 * 1024 * 1024;
    public static final Instant END_OF_TIME = Instant.parse("9999-12-31T23:59:59Z");

    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern OPAQUE_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern RFC_3339 =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d[Tt]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?([Zz]|[+-]\\d\\d:\\d\\d)");

    /** As browsers check a field of type email, but with a dot in the domain and none out of place before it. */
    private static final Pattern EMAIL = Pattern.compile("[\\w!#$%&'*+/=?^`{|}~-]+(\\.[\\w!#$%&'*+/=?^`{|}~-]+)*"
            + "@([A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?\\.)+[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?");

    private Inputs() {}

    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw invalid(field + " is required.");
        }
        return value;
    }

    /** A SKU, or the id of a sale or a listing. */
    public static String id(String field, @Nullable String value) {
        String id = required(field, value);
        if (!isId(id)) {
            throw invalid(field + " must be 1 to 64 of A-Z a-z 0-9 . _ - and start with a letter or digit.");
        }
        return id;
    }

    /** To callers such an id is opaque, so one of the wrong shape is just the id of nothing. */
    public static UUID opaqueId(String text) {
        return OPAQUE_ID.matcher(text).matches() ? UUID.fromString(text) : new UUID(0, 0);
    }

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    /** The form of an id under which all its spellings are equal. */
    public static String keyOf(String id) {
        return id.toLowerCase(Locale.ROOT);
    }

    public static String buyerId(@Nullable String value) {
        return text("buyerId", value, 255);
    }

    /** One bare address, without the spaces that a paste brings. */
    public static String email(String field, @Nullable String value) {
        String address = Cells.trim(text(field, value, 254));
        if (!EMAIL.matcher(address).matches()) {
            throw invalid(field + " must be one e-mail address in Latin letters, like name@example.com.");
        }
        return address;
    }

    public static String text(String field, @Nullable String value, int maxLength) {
        String text = required(field, value);
        if (text.isBlank() || text.codePointCount(0, text.length()) > maxLength) {
            throw invalid(field + " must be 1 to " + maxLength + " characters, and not only spaces.");
        }
        // Half a surrogate pair would be stored as "?", making different texts equal.
        if (text.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw invalid(field + " must not hold a control character or half a surrogate pair.");
        }
        return text;
    }

    /** The start of a text that may be too long for its field. */
    public static String shortened(String text, int maxLength) {
        return text.codePointCount(0, text.length()) <= maxLength
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxLength - 1)) + "…";
    }

    public static long within(String field, @Nullable Number value, long min, long max) {
        long number = required(field, value).longValue();
        if (number < min || number > max) {
            throw invalid(field + " must be from " + min + " to " + max + ".");
        }
        return number;
    }

    /** A time with an offset, cut to the microseconds that PostgreSQL keeps. */
    public static Instant time(String field, String value) {
        String rule = field + " must be an RFC 3339 time with an offset, from 1970 to 9999, like 2030-01-31T18:00:00Z.";
        if (!RFC_3339.matcher(value).matches()) {
            throw invalid(rule);
        }
        Instant time;
        try {
            time = OffsetDateTime.parse(value).toInstant();
        } catch (DateTimeException noSuchDate) {
            throw invalid(rule);
        }
        if (time.isBefore(Instant.EPOCH) || time.isAfter(END_OF_TIME)) {
            throw invalid(rule);
        }
        return time.truncatedTo(ChronoUnit.MICROS);
    }

    /** A query parameter, which is false when it is left out. */
    public static boolean flag(String name, @Nullable String value) {
        if (value != null && !value.matches("true|false")) {
            throw invalid(name + " must be true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    public static <E extends Enum<E>> E oneOf(String name, String value, E[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equals(value))
                .findAny()
                .orElseThrow(() -> invalid(name + " must be one of " + Arrays.toString(choices) + "."));
    }

    public static void onlyParameters(Collection<String> given, List<String> known) {
        for (String name : given) {
            if (!known.contains(name)) {
                throw invalid("%.80s is not a parameter of this call, which takes %s."
                        .formatted(name, known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
    }

    public static RefusedException invalid(String detail) {
        return ErrorCode.INVALID_REQUEST.raise(detail);
    }
}
