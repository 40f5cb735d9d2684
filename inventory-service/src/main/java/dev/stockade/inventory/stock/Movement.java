package dev.stockade.inventory.stock;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Units of one product changing state. Only an adjustment has a negative quantity. */
public record Movement(
        String productKey,
        Kind kind,
        int quantity,
        int price,
        @Nullable UUID reservationId,
        @Nullable String reason) {

    /** The table movement_kind says what each does to the stock. */
    public enum Kind {
        CREATED,
        ADJUSTED,
        HELD,
        CANCELLED,
        EXPIRED,
        SOLD,
        RESTOCKED,
        WRITTEN_OFF,
        TURN_STARTED,
        TURN_ENDED
    }

    public static Movement created(String productKey, int total) {
        return new Movement(productKey, Kind.CREATED, total, 0, null, null);
    }

    public static Movement adjusted(String productKey, int delta, String reason) {
        return new Movement(productKey, Kind.ADJUSTED, delta, 0, null, reason);
    }
}
