package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.order.book.Order;
import dev.stockade.order.book.Orders;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ledger's record of an order. Every order is built from one. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Reservation(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        List<Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Progress progress) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Line(String sku, String name, int price, int quantity, String sale) {}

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

    public Orders.Entry toEntry() {
        return new Orders.Entry(toOrder(), lines.stream().map(Line::sale).collect(Collectors.toSet()));
    }

    public Order toOrder() {
        return new Order(
                id,
                buyerId,
                progress.status,
                progress.version,
                lines.stream()
                        .map(line -> new Order.Line(line.sku, line.name, line.price, line.quantity))
                        .toList(),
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
