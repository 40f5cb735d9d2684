package dev.stockade.support.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.stockade.support.Inputs;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a member of staff may do, in the scopes that keys have. An owner may also make the calls that no scope opens. */
public enum Role {
    OWNER(Scope.values()),
    MERCHANDISER(Scope.CATALOG),
    SUPPORT(Scope.ORDERS, Scope.BUYERS, Scope.CATALOG_READ),
    WAREHOUSE(Scope.FULFILMENT);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes an immutable one.
    private final Set<Scope> scopes;

    Role(Scope... scopes) {
        this.scopes = Set.of(scopes);
    }

    public static Role parse(@Nullable String text) {
        return Arrays.stream(values())
                .filter(role -> role.toString().equals(text))
                .findAny()
                .orElseThrow(() -> Inputs.invalid("role must be one of " + Arrays.toString(values()) + "."));
    }

    public Set<Scope> scopes() {
        return scopes;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
