package dev.stockade.inventory.hold;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Hold.Mark;
import dev.stockade.contracts.Hold.State;
import dev.stockade.contracts.Hold.Status;
import dev.stockade.contracts.HoldCommand;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The state machine of a hold. Touches no store. */
public final class HoldLifecycle {

    private HoldLifecycle() {}

    /** A hold of units that cost nothing and need no address has nothing to wait for. */
    public static State firstState(boolean confirmed, Instant now, int holdSeconds) {
        return new State(
                1,
                confirmed ? Status.CONFIRMED : Status.HELD,
                now.plusSeconds(holdSeconds),
                null,
                confirmed ? new Mark(now, Hold.SYSTEM) : null,
                null,
                false);
    }

    /** Comes before any command, so that a late one loses even if the expiry loop is behind. */
    static State at(State state, Instant now) {
        return state.status() == Status.HELD && state.confirmed() == null && !now.isBefore(state.expiresAt())
                ? closed(state, Status.EXPIRED, new Mark(now, Hold.SYSTEM), false)
                : state;
    }

    /** The same state if it does not allow the command. */
    static State after(State state, HoldCommand command, Instant now) {
        var mark = new Mark(now, command.by());
        HoldCommand.Action action = command.action();
        if (action instanceof HoldCommand.ReturnUnits units) {
            return state.status() == Status.CONFIRMED ? closed(state, Status.RETURNED, mark, units.restock()) : state;
        }
        if (state.status() != Status.HELD) {
            return state;
        }
        if (state.confirmed() != null) {
            return state.confirmed().by().equals(command.by()) ? afterProvisional(state, action, mark) : state;
        }
        if (action instanceof HoldCommand.Confirm) {
            return confirmed(state, mark);
        }
        if (action instanceof HoldCommand.ConfirmProvisionally) {
            return held(state, state.expiresAt(), state.extended(), mark);
        }
        if (action instanceof HoldCommand.KeepUntil keep) {
            return keep.time().isAfter(state.expiresAt()) ? held(state, keep.time(), state.extended(), null) : state;
        }
        // A hold is extended once, and its buyer can then no longer release it.
        if (action instanceof HoldCommand.Extend extension) {
            return state.extended() != null
                    ? state
                    : held(state, state.expiresAt().plusSeconds(extension.seconds()), mark, null);
        }
        return action instanceof HoldCommand.Release
                        && (state.extended() == null || !command.by().equals(Hold.BUYER))
                ? closed(state, Status.RELEASED, mark, false)
                : state;
    }

    /** A confirmed hold whose lines have changed. */
    static State amended(State state) {
        return confirmed(state, requireNonNull(state.confirmed()));
    }

    private static State afterProvisional(State state, HoldCommand.Action action, Mark mark) {
        if (action instanceof HoldCommand.Withdraw) {
            return closed(state, Status.RELEASED, new Mark(mark.at(), Hold.SYSTEM), false);
        }
        return action instanceof HoldCommand.Confirm ? confirmed(state, mark) : state;
    }

    private static State held(State state, Instant expiresAt, @Nullable Mark extended, @Nullable Mark provisionally) {
        return new State(state.version() + 1, Status.HELD, expiresAt, extended, provisionally, null, false);
    }

    private static State confirmed(State state, Mark mark) {
        return new State(state.version() + 1, Status.CONFIRMED, state.expiresAt(), state.extended(), mark, null, false);
    }

    static State closed(State state, Status end, Mark mark, boolean restocked) {
        return new State(state.version() + 1, end, state.expiresAt(), state.extended(), state.sold(), mark, restocked);
    }
}
