package dev.stockade.support;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Tells a store or service that is away, which a retry gets past, from a fault in Stockade, which it does not. */
public final class Outages {

    /** SQLSTATE classes: connection, rolled back, out of resources, lock timeout, cancelled or shut down, I/O. */
    private static final Pattern PASSING_STATES = Pattern.compile("(08|40|53|55|57|58)...|25P03|25006");

    /** What a dry run's request meets if it arrives after the run's end. */
    private static final String NO_SUCH_TABLE = "42P01";

    private Outages() {}

    public static boolean explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (isOutage(cause)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutage(Throwable cause) {
        if (cause instanceof SQLException sql) {
            // The pool's own "Connection is closed" has no state.
            return sql instanceof SQLTransientException
                    || sql.getSQLState() == null
                    || (sql.getSQLState().equals(NO_SUCH_TABLE) && Traffic.current() == Traffic.DRY_RUN)
                    || PASSING_STATES.matcher(sql.getSQLState()).matches();
        }
        return cause instanceof IOException
                || cause instanceof TimeoutException
                || (cause instanceof RefusedException refused
                        && refused.refusal().code().asksToRetry());
    }
}
