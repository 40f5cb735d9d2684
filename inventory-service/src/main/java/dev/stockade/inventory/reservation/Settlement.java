package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something done to a reservation that exists. With a {@code buyerId}, it reaches only that buyer's. */
record Settlement(
        UUID id,
        @Nullable String buyerId,
        String actor,
        Action action,
        @Nullable String traceId) {

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(Pay.class),
        @JsonSubTypes.Type(Cancel.class),
        @JsonSubTypes.Type(Refund.class),
        @JsonSubTypes.Type(Extend.class),
        @JsonSubTypes.Type(Fulfil.class)
    })
    sealed interface Action {}

    /** A test payment has no amount. */
    record Pay(String reference, @Nullable Long amount) implements Action {}

    record Cancel() implements Action {}

    record Refund(boolean restock) implements Action {}

    record Extend(int seconds) implements Action {}

    record Fulfil(String reference) implements Action {}
}
