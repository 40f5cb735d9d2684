package dev.stockade.contracts;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A gateway's report on the dry run that it plays. The first comes before any buyer. {@code detail} says why one has failed. */
public record DryRunProgress(
        UUID id,
        boolean isFirst,
        State state,
        int ordered,
        int refused,
        double seconds,
        @Nullable String detail) {
    public enum State {
        RUNNING,
        DONE,
        FAILED
    }

    /** What the gateway is to do. */
    public enum Reply {
        GO_ON,
        /** Real buyers are checking out. */
        GIVE_WAY,
        /** An operator's run waits for this gateway. */
        MAKE_ROOM,
        /** The run has ended, or its tables are gone. */
        STOP
    }
}
