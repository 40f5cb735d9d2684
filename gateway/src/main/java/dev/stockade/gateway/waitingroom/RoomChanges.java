package dev.stockade.gateway.waitingroom;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One page of what has changed in a sale's waiting room. {@code next} is passed back unread. */
@JsonIgnoreProperties(ignoreUnknown = true)
record RoomChanges(Sale sale, boolean hasOpened, List<Queue> queues, List<Place> places, JsonNode next, boolean more) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sale(
            String state,
            @Nullable Instant opensAt,
            @Nullable Instant closesAt,
            Rules waitingRoom) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Rules(int turnSeconds) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Queue(String productKey, String sku, int available, int held, boolean onSale) {}
}
