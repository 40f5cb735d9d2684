package dev.stockade.order.events;

import com.fasterxml.jackson.annotation.JsonRawValue;
import java.time.Instant;
import java.util.UUID;

/** One change of an order. {@code order} is JSON of the parts that never change: buyer, lines, total and metadata. */
public record OrderEvent(
        long id,
        String type,
        UUID orderId,
        String status,
        Instant at,
        String actor,
        @JsonRawValue String order) {

    /** Each type of event happens to an order once. */
    public String key() {
        return orderId + " " + type;
    }
}
