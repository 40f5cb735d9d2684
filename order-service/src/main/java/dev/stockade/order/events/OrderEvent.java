package dev.stockade.order.events;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonRawValue;
import java.time.Instant;
import java.util.UUID;

/** One change of an order. {@code order} is JSON of its buyer, metadata, lines and sums, as they then stood. It has no address. */
public record OrderEvent(
        long id,
        String type,
        UUID orderId,
        String status,
        Instant at,
        String actor,
        @JsonRawValue String order,
        @JsonIgnore String key) {}
