package dev.stockade.support.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** Helps a whole batch travel in one statement. */
public final class Sql {

    private Sql() {}

    /** One field of every row, as an array for {@code unnest} or {@code any}. The statement casts it to its type. */
    public static <T> @Nullable String[] column(Collection<T> rows, Function<T, ? extends @Nullable Object> field) {
        @Nullable String[] values = new String[rows.size()];
        int i = 0;
        for (T row : rows) {
            values[i++] = Objects.toString(field.apply(row), null);
        }
        return values;
    }

    public static @Nullable String[] array(Collection<?> values) {
        return column(values, value -> value);
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    /** Lets the current transaction's statements scan whole tables and run for {@code limit}, as checkouts may not. */
    public static void allowBulkWork(JdbcTemplate jdbc, Duration limit) {
        jdbc.execute((ConnectionCallback<Boolean>) connection -> {
            connection.setNetworkTimeout(
                    Runnable::run, (int) limit.plusSeconds(5).toMillis());
            return true;
        });
        jdbc.execute("set local enable_seqscan = on; set local statement_timeout = " + limit.toMillis());
    }
}
