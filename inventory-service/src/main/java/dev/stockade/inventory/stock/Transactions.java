package dev.stockade.inventory.stock;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Refusal;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a ledger transaction, and runs it again when it lost a race that the next read will see. */
@Component
public record Transactions(TransactionTemplate template) {

    private static final int MAX_ATTEMPTS = 4;
    private static final String DEADLOCK = "40P01";

    public <T> T run(Supplier<T> work) {
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            try {
                return requireNonNull(template.execute(status -> work.get()));
            } catch (DuplicateKeyException | ConcurrencyFailureException failure) {
                if (!isLostRace(failure)) {
                    throw failure;
                }
            }
        }
        throw Refusal.BUSY.raise();
    }

    /** A lock timeout is not one: it has used up the caller's time. */
    private static boolean isLostRace(RuntimeException failure) {
        return failure instanceof DuplicateKeyException
                || failure instanceof OptimisticLockingFailureException
                || isDeadlock(failure);
    }

    public static boolean isDeadlock(RuntimeException failure) {
        return failure.getCause() instanceof SQLException sql && DEADLOCK.equals(sql.getSQLState());
    }
}
