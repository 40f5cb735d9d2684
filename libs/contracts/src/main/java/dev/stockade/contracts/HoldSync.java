package dev.stockade.contracts;

import java.util.List;
import java.util.UUID;

/** Acknowledges the changes that order-service has stored, and asks for some that it has not. */
public record HoldSync(List<Receipt> stored, int most) {

    public record Receipt(UUID id, int version) {}

    /** The change that made {@code version}, with the hold as it stands now. */
    public record Change(int version, Hold hold) {}

    /** {@code inFlight} says that order-service may not have this state yet. */
    public record Standing(Hold hold, boolean inFlight) {}
}
