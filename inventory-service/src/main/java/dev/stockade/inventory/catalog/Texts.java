package dev.stockade.inventory.catalog;

import dev.stockade.support.Inputs;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for the catalogue's longer texts and its pictures' addresses. */
public final class Texts {
    public static final int MAX_DESCRIPTION = 10_000;
    public static final int MAX_URL = 2000;

    /** "//host" and "/\host" are other sites to a browser, so a path must not start that way. */
    private static final Pattern URL = Pattern.compile("(https://[^/\\s\\\\]|/(?![/\\\\]))\\S*");

    private Texts() {}

    public static String url(String field, @Nullable String value) {
        String url = Inputs.text(field, value, MAX_URL);
        if (!URL.matcher(url).matches()) {
            throw Inputs.invalid(field + " must be an https:// address or a path starting with /, with no spaces.");
        }
        return url;
    }

    /** With one kind of line ending and no blank space around it. A blank one is none. */
    public static @Nullable String description(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            return null;
        }
        String text = value.replaceAll("\r\n?", "\n").strip();
        Inputs.text(field, text.replaceAll("[\n\t]", " "), MAX_DESCRIPTION);
        return text;
    }
}
