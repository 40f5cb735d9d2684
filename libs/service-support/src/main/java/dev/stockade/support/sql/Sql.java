package dev.stockade.support.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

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

    /** Reads each row as a key and its value. */
    public static <K, V> ResultSetExtractor<Map<K, V>> toMap(RowMapper<K> key, RowMapper<V> value) {
        return rows -> {
            var map = new HashMap<K, V>();
            while (rows.next()) {
                map.put(key.mapRow(rows, map.size()), value.mapRow(rows, map.size()));
            }
            return map;
        };
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    /** Lets the current transaction's statements scan whole tables and run for {@code limit}, as checkouts may not. */
    public static void allowBulkWork(JdbcClient jdbc, Duration limit) {
        int millis = (int) limit.toMillis();
        jdbc.sql("""
                select set_config('enable_seqscan', 'on', true), set_config('statement_timeout', ?, true),
                       set_config('idle_in_transaction_session_timeout', '2s', true)
                """)
                .param(Integer.toString(millis))
                .query((ResultSet row) ->
                        row.getStatement().getConnection().setNetworkTimeout(Runnable::run, millis + 5_000));
    }
}
