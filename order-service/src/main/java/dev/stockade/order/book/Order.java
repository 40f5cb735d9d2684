package dev.stockade.order.book;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An order as the API shows it. */
public record Order(
        UUID id,
        String buyerId,
        Status status,
        @JsonIgnore int version,
        List<Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant extendedAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant fulfilledAt,
        @Nullable String fulfilmentReference,
        @Nullable Instant closedAt) {

    public enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED
    }

    public record Line(String sku, String name, int price, int quantity) {}

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** No order has this id. */
    private static final UUID NONE = new UUID(0, 0);

    /** To callers an id is opaque, so one of the wrong shape is just an order that does not exist. */
    public static UUID parseId(String text) {
        return ID.matcher(text).matches() ? UUID.fromString(text) : NONE;
    }
}
