package dev.stockade.support.servlet;

import dev.stockade.support.Inputs;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code Idempotency-Key} header. Its quoted and bare forms are the same key. */
public record IdempotencyKey(String value) {

    public static final String HEADER = "Idempotency-Key";
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    public static IdempotencyKey parse(@Nullable String header) {
        String key = Inputs.required("The Idempotency-Key header", header);
        if (key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"")) {
            key = ESCAPE.matcher(key.substring(1, key.length() - 1)).replaceAll("$1");
        }
        return new IdempotencyKey(Inputs.text(HEADER, key, 200));
    }
}
