package dev.stockade.contracts;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something that the audit found wrong. {@code check} names the rule that it breaks. */
public record Finding(
        String check, @Nullable String sku, @Nullable UUID orderId, String detail) {

    public static final int MAX_REPORTED = 100;
}
