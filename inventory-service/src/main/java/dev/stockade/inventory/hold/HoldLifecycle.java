package dev.stockade.inventory.hold;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Hold.Mark;
import dev.stockade.contracts.Hold.State;
import dev.stockade.contracts.Hold.Status;
import dev.stockade.contracts.HoldCommand;
import java.time.Instant;

/** The state machine of a hold. Touches no store. */
public final class HoldLifecycle {

    private HoldLifecycle() {}

    /** A hold of units that cost nothing has nothing to wait for. */
    public static State firstState(long total, Instant now, int holdSeconds) {
        return new State(
                1,
                total == 0 ? Status.CONFIRMED : Status.HELD,
                now.plusSeconds(holdSeconds),
                null,
                total == 0 ? new Mark(now, Hold.SYSTEM) : null,
                null,
                false);
    }

    /** Comes before any command, so that a late one loses even if the expiry loop is behind. */
    static State at(State state, Instant now) {
        return state.status() == Status.HELD && !now.isBefore(state.expiresAt())
                ? closed(state, Status.EXPIRED, new Mark(now, Hold.SYSTEM), false)
                : state;
    }

    /** The same state if it does not allow the command. */
    static State after(State state, HoldCommand command, Instant now) {
        var mark = new Mark(now, command.by());
        if (command.action() instanceof HoldCommand.ReturnUnits units) {
            return state.status() == Status.CONFIRMED ? closed(state, Status.RETURNED, mark, units.restock()) : state;
        }
        if (state.status() != Status.HELD) {
            return state;
        }
        if (command.action() instanceof HoldCommand.Confirm) {
            return confirmed(state, mark);
        }
        // A hold is extended once, and its buyer can then no longer release it.
        if (command.action() instanceof HoldCommand.Extend extension) {
            return state.extended() != null
                    ? state
                    : new State(
                            state.version() + 1,
                            Status.HELD,
                            state.expiresAt().plusSeconds(extension.seconds()),
                            mark,
                            null,
                            null,
                            false);
        }
        return state.extended() != null && command.by().equals(Hold.BUYER)
                ? state
                : closed(state, Status.RELEASED, mark, false);
    }

    private static State confirmed(State state, Mark mark) {
        return new State(state.version() + 1, Status.CONFIRMED, state.expiresAt(), state.extended(), mark, null, false);
    }

    private static State closed(State state, Status end, Mark mark, boolean restocked) {
        return new State(
                state.version() + 1, end, state.expiresAt(), state.extended(), state.confirmed(), mark, restocked);
    }
}
