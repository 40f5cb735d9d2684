package dev.stockade.inventory.stock;

import dev.stockade.contracts.Place;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Units of one product changing state. Only an adjustment has a negative quantity, and only an operator's has no sale. */
public record Movement(
        String productKey,
        @Nullable String saleKey,
        Kind kind,
        int quantity,
        int price,
        @Nullable UUID holdId,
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
        return new Movement(productKey, null, Kind.CREATED, total, 0, null, null);
    }

    public static Movement of(Place turn, Kind kind) {
        return new Movement(turn.productKey(), turn.saleKey(), kind, turn.units(), 0, null, null);
    }

    public static Movement adjusted(String productKey, int delta, String reason) {
        return new Movement(productKey, null, Kind.ADJUSTED, delta, 0, null, reason);
    }
}
