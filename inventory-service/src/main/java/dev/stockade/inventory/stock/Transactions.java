package dev.stockade.inventory.stock;

import dev.stockade.support.Refusal;
import dev.stockade.support.sql.Pipeline;
import dev.stockade.support.sql.Pipelines;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;

/** Runs a ledger transaction, and runs it again when it lost a race that the next read will see. */
@Component
public record Transactions(Pipelines pipelines) {
    /**
     * A column for a statement that takes locks: if it has had to wait long for them, the transaction loses its race and
     * starts again. A frozen process does not. Otherwise each of its waiting transactions would get the row in turn, and
     * keep it for as long as PostgreSQL lets one be idle.
     */
    public static final String UNLESS_LATE =
            "case when clock_timestamp() > statement_timestamp() + interval '500 ms' then lost_race() end";

    private static final int MAX_ATTEMPTS = 4;
    private static final String DEADLOCK = "40P01";
    /** Raised by the SQL function lost_race. */
    private static final String LOST_RACE = "40001";

    public <T> T run(Supplier<T> work) {
        return pipelined(unused -> work.get());
    }

    public <T> T pipelined(Function<Pipeline, T> work) {
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            var result = attempt(work);
            if (result.isPresent()) {
                return result.get();
            }
        }
        throw Refusal.BUSY.raise();
    }

    /** Empty if it lost a race. */
    public <T> Optional<T> attempt(Function<Pipeline, T> work) {
        try {
            return Optional.of(pipelines.run(work));
        } catch (DuplicateKeyException | ConcurrencyFailureException failure) {
            if (!isLostRace(failure)) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    public static boolean isDeadlock(RuntimeException failure) {
        return hasState(failure, DEADLOCK);
    }

    /** A lock timeout is not one: it has used up the caller's time. */
    private static boolean isLostRace(RuntimeException failure) {
        return failure instanceof DuplicateKeyException
                || failure instanceof OptimisticLockingFailureException
                || hasState(failure, LOST_RACE)
                || isDeadlock(failure);
    }

    private static boolean hasState(RuntimeException failure, String state) {
        return failure.getCause() instanceof SQLException sql && state.equals(sql.getSQLState());
    }
}
