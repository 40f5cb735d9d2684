package dev.stockade.contracts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Units kept for a buyer, under the id of their order. Only its {@code state} ever changes. {@code note} is
 * order-service's own, from which it can rebuild an order that a crash kept from being stored.
 */
public record Hold(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        List<Line> lines,
        long total,
        String currency,
        @Nullable String note,
        Instant createdAt,
        State state) {

    public static final String SYSTEM = "system";
    public static final String BUYER = "buyer";

    public enum Status {
        HELD,
        CONFIRMED,
        RELEASED,
        EXPIRED,
        RETURNED
    }

    /** {@code sale} is the key of the sale that these units were ordered in, wherever the product moves. */
    public record Line(
            String sku, String name, @Nullable Map<String, String> options, int price, int quantity, String sale) {}

    /** When a step was taken, and the {@code by} of the command that took it. */
    public record Mark(Instant at, String by) {}

    /** {@code version} rises with each change. */
    public record State(
            int version,
            Status status,
            Instant expiresAt,
            @Nullable Mark extended,
            @Nullable Mark confirmed,
            @Nullable Mark closed,
            boolean restocked) {}

    public Hold with(State next) {
        return new Hold(id, buyerId, fingerprint, cartVersion, lines, total, currency, note, createdAt, next);
    }
}
