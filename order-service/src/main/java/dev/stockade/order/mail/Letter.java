package dev.stockade.order.mail;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.SignIn;
import dev.stockade.order.store.Charges;
import dev.stockade.order.store.Delivery;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The facts of one mail. They are put into words when it is sent, under the brand that the shop then has. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Letter {
    enum Kind {
        CODE,
        TURN,
        RECEIPT,
        LAPSED,
        NOT_CAPTURED,
        PARCEL,
        REFUND;

        /** These are of use only within minutes. */
        boolean isUrgent() {
            return this == CODE || this == TURN;
        }
    }

    Kind kind();

    record Code(UUID requestId, SignIn.Audience audience) implements Letter {
        @Override
        public Kind kind() {
            return Kind.CODE;
        }
    }

    record Turn(String saleId, String saleName, long secondsLeft) implements Letter {
        @Override
        public Kind kind() {
            return Kind.TURN;
        }
    }

    /** In a letter about a parcel, {@code lines} are what it holds. */
    record AboutOrder(
            Kind kind,
            UUID orderId,
            List<Hold.Line> lines,
            @Nullable Charges charges,
            long total,
            long refunded,
            String currency,
            @Nullable Delivery delivery,
            @Nullable String parcel,
            @Nullable String trackingUrl)
            implements Letter {}
}
