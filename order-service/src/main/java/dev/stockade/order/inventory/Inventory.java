package dev.stockade.order.inventory;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;

/** inventory-service. A list of requests gets a list of outcomes in the same order, and is safe to send twice. */
@FeignClient("inventory")
public interface Inventory {

    record Item(String sku, int quantity) {}

    record ReservationRequest(
            UUID id,
            String buyerId,
            String idempotencyKey,
            String fingerprint,
            @Nullable String cartVersion,
            List<Item> items,
            @Nullable Long expectedTotal,
            @Nullable Map<String, String> metadata,
            long deadline,
            @Nullable String traceId) {

        public ReservationRequest dueBy(long latest) {
            return new ReservationRequest(
                    id,
                    buyerId,
                    idempotencyKey,
                    fingerprint,
                    cartVersion,
                    items,
                    expectedTotal,
                    metadata,
                    Math.min(deadline, latest),
                    traceId);
        }
    }

    /** With a {@code buyerId}, it reaches only that buyer's order. */
    record Settlement(
            UUID id,
            @Nullable String buyerId,
            String actor,
            Action action,
            @Nullable String traceId) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    sealed interface Action {}

    record Pay(String reference, @Nullable Long amount) implements Action {}

    record Cancel() implements Action {}

    record Refund(boolean restock) implements Action {}

    record Extend(int seconds) implements Action {}

    record Fulfil(String reference) implements Action {}

    /** {@code inFlight} says that a change of it has yet to be confirmed. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Standing(Reservation reservation, boolean inFlight) {}

    record Receipt(UUID id, int version) {}

    record Sync(List<Receipt> confirmed, int most) {}

    /** The change that made {@code version}, with the reservation as it stands now. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Change(int version, Reservation reservation) {}

    @PostMapping("/internal/reservations")
    List<Outcome> reserve(List<ReservationRequest> requests);

    @PostMapping("/internal/settlements")
    List<Outcome> settle(List<Settlement> settlements);

    @PostMapping("/internal/reservation-lookups")
    List<Standing> lookUp(Collection<UUID> ids);

    /** Confirms changes, and gets some that are still unconfirmed. */
    @PostMapping("/internal/changes")
    List<Change> sync(Sync sync);
}
