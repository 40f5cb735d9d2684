package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.order.book.Order;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The ledger's record of an order. Every order is built from one. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Reservation(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        Order.Status status,
        int version,
        List<Order.Line> lines,
        long total,
        String currency,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant closedAt) {

    public Order toOrder() {
        return new Order(
                id,
                buyerId,
                status,
                version,
                lines,
                total,
                currency,
                createdAt,
                expiresAt,
                paidAt,
                paymentReference,
                closedAt);
    }
}
