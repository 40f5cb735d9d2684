package dev.stockade.inventory.reservation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something that ends a hold or undoes a sale. With a {@code buyerId}, it reaches only that buyer's reservation. */
record Settlement(
        UUID id,
        @Nullable String buyerId,
        Action action,
        @Nullable String traceId) {

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    @JsonSubTypes({@JsonSubTypes.Type(Pay.class), @JsonSubTypes.Type(Cancel.class), @JsonSubTypes.Type(Refund.class)})
    sealed interface Action {}

    /** A test payment has no amount. */
    record Pay(String reference, @Nullable Long amount) implements Action {}

    record Cancel() implements Action {}

    record Refund(boolean restock) implements Action {}
}
