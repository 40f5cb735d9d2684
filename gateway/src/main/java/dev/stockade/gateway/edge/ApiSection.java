package dev.stockade.gateway.edge;

import dev.stockade.support.Inputs;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of the API, by who may call them. Whatever is not listed does not exist. */
public enum ApiSection {
    ADMIN("/api/admin", Access.OPERATOR),
    ORDERS("/api/orders", Access.BUYER),
    CART("/api/cart", Access.BUYER),
    WAITING_ROOM("/api/waiting-room", Access.BUYER),
    PRODUCTS("/api/products", Access.ANYONE),
    LISTINGS("/api/listings", Access.ANYONE),
    SALES("/api/sales", Access.ANYONE),
    /** A buyer's own calls under a sale. No path starts with this prefix, which only names them. */
    SALE_ENTRY("/api/sales/{id}/entry", Access.BUYER),
    STOCK_EVENTS("/api/stock-events", Access.ANYONE),
    SHOP("/api/shop", Access.ANYONE),
    GUESTS("/api/guests", Access.ANYONE_AT_A_RATE),
    SIGN_IN("/api/sign-in", Access.ANYONE_AT_A_RATE),
    /** order-service checks the signature. */
    STRIPE("/api/stripe", Access.ANYONE);

    enum Access {
        ANYONE,
        ANYONE_AT_A_RATE,
        BUYER,
        OPERATOR
    }

    /**
     * No id needs escaping, and none starts with a dot. Refusing the rest ("..", "%2f", ";", "//") means that the path
     * judged here is the path that a service sees.
     */
    private static final Pattern PLAIN_PATH = Pattern.compile("(?:/[A-Za-z0-9_-][A-Za-z0-9._-]*+){1,8}");

    private static final Pattern ENTRY = Pattern.compile("/api/sales/[^/]+/(?:access|challenge)");

    private static final List<ApiSection> ALL = List.of(values());

    private final String prefix;
    private final Access access;

    ApiSection(String prefix, Access access) {
        this.prefix = prefix;
        this.access = access;
    }

    String prefix() {
        return prefix;
    }

    boolean takesBodies() {
        return access == Access.BUYER || access == Access.OPERATOR || this == SIGN_IN || this == STRIPE;
    }

    Access access() {
        return access;
    }

    public static @Nullable ApiSection of(String rawPath) {
        for (ApiSection section : ALL) {
            if (isUnder(rawPath, section.prefix)) {
                return section == SALES && ENTRY.matcher(rawPath).matches() ? SALE_ENTRY : section;
            }
        }
        return null;
    }

    public static boolean isUnder(String path, String prefix) {
        return path.startsWith(prefix) && (path.length() == prefix.length() || path.charAt(prefix.length()) == '/');
    }

    static void requirePlain(String rawPath) {
        if (!PLAIN_PATH.matcher(rawPath).matches()) {
            throw Inputs.invalid(
                    "Each part of the path must be of A-Z a-z 0-9 . _ - and start with a letter or digit.");
        }
    }
}
