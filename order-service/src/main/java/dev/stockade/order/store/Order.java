package dev.stockade.order.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.stockade.contracts.Hold;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An order as the API shows it. {@code version} is that of its hold. */
public record Order(
        UUID id,
        String buyerId,
        Status status,
        @JsonIgnore int version,
        @JsonIgnoreProperties("sale") List<Hold.Line> lines,
        long total,
        String currency,
        @Nullable Map<String, String> metadata,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant extendedAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        @Nullable Instant fulfilledAt,
        @Nullable String fulfilmentReference,
        @Nullable Instant closedAt,
        @Nullable Boolean restocked) {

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

    /** Enough to judge a payment. */
    public record Summary(
            Status status, long total, @Nullable String paymentReference) {}

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** No order has this id. */
    private static final UUID NONE = new UUID(0, 0);

    /** To callers an id is opaque, so one of the wrong shape is just an order that does not exist. */
    public static UUID parseId(String text) {
        return ID.matcher(text).matches() ? UUID.fromString(text) : NONE;
    }

    /** All that follows from a hold, which knows nothing of the payment's reference or of fulfilment. */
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
                timeOf(state.confirmed()),
                paymentReference,
                null,
                null,
                timeOf(state.closed()),
                state.status() == Hold.Status.RETURNED ? state.restocked() : null);
    }

    public boolean agreesWith(Hold hold) {
        return of(hold, null).equals(with(null, null, null));
    }

    public Summary summary() {
        return new Summary(status, total, paymentReference);
    }

    /** With what only this service knows. */
    Order with(@Nullable String payment, @Nullable Instant fulfilled, @Nullable String fulfilment) {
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
                payment,
                fulfilled,
                fulfilment,
                closedAt,
                restocked);
    }

    private static @Nullable Instant timeOf(Hold.@Nullable Mark mark) {
        return mark == null ? null : mark.at();
    }
}
