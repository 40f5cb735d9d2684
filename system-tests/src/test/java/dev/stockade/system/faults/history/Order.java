package dev.stockade.system.faults.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An order as the API showed it at one moment. */
public record Order(
        String id,
        String buyerId,
        Status status,
        List<Line> lines,
        long total,
        Instant createdAt,
        Instant expiresAt,
        String paymentReference) {

    public record Line(String sku, int quantity) {}

    public enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED;

        /** Whether an order in this status can later show the other, or still does. */
        public boolean leadsTo(Status later) {
            return this == later || this == PENDING_PAYMENT || (this == PAID && later == REFUNDED);
        }

        public boolean wasPaid() {
            return this == PAID || this == REFUNDED;
        }
    }

    public static Order of(JsonNode json) {
        return JsonMapper.shared().treeToValue(json, Order.class);
    }

    public Map<String, Integer> units() {
        return lines.stream().collect(Collectors.toMap(Line::sku, Line::quantity));
    }

    public int unitsOf(String sku) {
        return units().getOrDefault(sku, 0);
    }
}
