package dev.stockade.order.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Item;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order as the API shows it. {@code version} is that of its hold. The parts from {@code delivery} on are this service's
 * alone, and {@code amending} says that its hold's lines may be ahead of its own.
 */
public record Order(
        UUID id,
        String buyerId,
        Status status,
        @JsonIgnore int version,
        @JsonIgnoreProperties({"sale", "ships"}) List<Hold.Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant extendedAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant closedAt,
        @Nullable Boolean restocked,
        @Nullable Delivery delivery,
        @JsonUnwrapped @Nullable Charges charges,
        @Nullable Terms terms,
        @Nullable Boolean totalFixed,
        @Nullable String cancelReason,
        @JsonIgnore long partRefunded,
        @JsonIgnore boolean amending,
        @JsonUnwrapped Fulfilment fulfilment) {
    public enum Status {
        PENDING_PAYMENT,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED;

        public static Status of(Hold.Status hold) {
            return switch (hold) {
                case HELD -> PENDING_PAYMENT;
                case CONFIRMED -> PAID;
                case RELEASED -> CANCELLED;
                case EXPIRED -> EXPIRED;
                case RETURNED -> REFUNDED;
            };
        }

        public Refusal refusal(ErrorCode code, String advice) {
            return code.because("The order is " + this + ". " + advice);
        }
    }

    /** The shop's terms, which the buyer was shown. */
    public record Terms(String url, Instant acceptedAt) {}

    /** Enough to judge a payment. An address is what can change the total of an order that {@code ships}. */
    public record Summary(
            Status status, long total, @Nullable String paymentReference, boolean ships, boolean addressed) {
        public boolean needsAddress() {
            return status == Status.PENDING_PAYMENT && ships && !addressed;
        }
    }

    /** All that follows from a hold. */
    public static Order of(Hold hold, @Nullable String paymentReference) {
        Hold.State state = hold.state();
        return new Order(
                hold.id(),
                hold.buyerId(),
                Status.of(state.status()),
                state.version(),
                hold.lines(),
                hold.total(),
                hold.currency(),
                OrderNote.of(hold).metadata(),
                hold.createdAt(),
                state.expiresAt(),
                timeOf(state.extended()),
                timeOf(state.sold()),
                paymentReference,
                timeOf(state.closed()),
                state.status() == Hold.Status.RETURNED ? state.restocked() : null,
                null,
                null,
                null,
                null,
                null,
                0,
                false,
                Fulfilment.NONE);
    }

    /** Absent for an order that needs no address. */
    @JsonProperty
    public @Nullable Boolean ships() {
        return Hold.Line.anyShips(lines) ? Boolean.TRUE : null;
    }

    @JsonProperty
    public long refunded() {
        return status == Status.REFUNDED ? total : partRefunded;
    }

    /** It stays as it is when the parcel has left, so that the answer to a fulfilment says what to pack. */
    @JsonProperty
    public List<Item> toShip() {
        return status == Status.PAID && fulfilment.stopped() == null ? fulfilment.contents(lines) : List.of();
    }

    /** Also while the parcel is stopped. */
    public List<Item> unsent() {
        return status == Status.PAID && fulfilment.fulfilledAt() == null ? fulfilment.contents(lines) : List.of();
    }

    /** What buyers and staff call it. */
    public String number() {
        return id.toString().substring(0, 8);
    }

    public long subtotal() {
        return charges == null ? total : charges.subtotal();
    }

    public boolean agreesWith(Hold hold) {
        return of(hold, null).asItsHoldHasIt().equals(asItsHoldHasIt());
    }

    public Summary summary() {
        return new Summary(status, total, paymentReference, ships() != null, charges != null);
    }

    /** For a caller whose job needs no address. */
    public Order withoutDelivery() {
        return new Order(
                id,
                buyerId,
                status,
                version,
                lines,
                total,
                currency,
                metadata,
                createdAt,
                expiresAt,
                extendedAt,
                paidAt,
                paymentReference,
                closedAt,
                restocked,
                null,
                charges,
                terms,
                totalFixed,
                cancelReason,
                partRefunded,
                amending,
                fulfilment);
    }

    private List<?> asItsHoldHasIt() {
        return Arrays.asList(
                id,
                buyerId,
                status,
                version,
                lines,
                subtotal(),
                currency,
                metadata,
                createdAt,
                expiresAt,
                extendedAt,
                paidAt,
                closedAt,
                restocked);
    }

    private static @Nullable Instant timeOf(Hold.@Nullable Mark mark) {
        return mark == null ? null : mark.at();
    }
}
