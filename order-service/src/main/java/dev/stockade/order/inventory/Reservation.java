package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.order.book.Order;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The ledger's record of an order. Every order is built from one. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Reservation(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        List<Order.Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Progress progress) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Progress(
            int version,
            Order.Status status,
            Instant expiresAt,
            @Nullable Instant extendedAt,
            @Nullable Instant paidAt,
            @Nullable String paymentReference,
            @Nullable Instant fulfilledAt,
            @Nullable String fulfilmentReference,
            @Nullable Instant closedAt) {}

    public int version() {
        return progress.version;
    }

    public Order toOrder() {
        return new Order(
                id,
                buyerId,
                progress.status,
                progress.version,
                lines,
                total,
                currency,
                metadata,
                createdAt,
                progress.expiresAt,
                progress.extendedAt,
                progress.paidAt,
                progress.paymentReference,
                progress.fulfilledAt,
                progress.fulfilmentReference,
                progress.closedAt);
    }
}
