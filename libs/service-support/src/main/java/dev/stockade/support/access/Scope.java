package dev.stockade.support.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.stockade.support.Inputs;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A part of the operator's work that an API key or a role may do. The gateway's {@code Permissions} lists the calls of each. */
public enum Scope {
    SIGN_IN,
    CATALOG,
    PAYMENTS,
    FULFILMENT,
    ORDERS,
    BUYERS,
    CATALOG_READ;

    public static Scope parse(@Nullable String text) {
        return Arrays.stream(values())
                .filter(scope -> scope.toString().equals(text))
                .findAny()
                .orElseThrow(() -> Inputs.invalid("Each of scopes must be one of " + Arrays.toString(values()) + "."));
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
