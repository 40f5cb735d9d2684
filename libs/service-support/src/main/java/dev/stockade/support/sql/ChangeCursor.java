package dev.stockade.support.sql;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Follows the rows of a table as they change, for a reader that wants their latest state and can take one twice. Each row
 * has the id of the transaction that last wrote it, in {@code changed_xid}. A time or a sequence would skip a transaction
 * that started early and committed late; so each pass starts from {@code horizon}, the oldest that ran when the last began.
 */
public record ChangeCursor(String xid, String key, @Nullable String horizon) {

    public record Changes<T>(List<T> rows, ChangeCursor next, boolean more) {}

    public static final ChangeCursor START = new ChangeCursor("0", "", null);

    /** Skips what has changed until now. */
    public static ChangeCursor now(JdbcClient jdbc) {
        return new ChangeCursor(
                jdbc.sql("select pg_snapshot_xmin(pg_current_snapshot())::text")
                        .query(String.class)
                        .single(),
                "",
                null);
    }

    /** {@code select} has the columns {@code changed_xid} and {@code keyColumn}, which is text. */
    public <T> Changes<T> read(
            JdbcClient jdbc, String select, List<?> parameters, String keyColumn, int most, RowMapper<T> reader) {
        String nextPass = horizon != null ? horizon : now(jdbc).xid;
        // Ids that this database has yet to give come from a restored dump. Only a pass from the start wants those
        // rows.
        String past =
                horizon != null || equals(START) ? "" : "and changed_xid < pg_snapshot_xmax(pg_current_snapshot())";
        var rows = jdbc.sql(
                        "select * from (%1$s) followed where (changed_xid, %2$s) > (?::xid8, ?) %3$s order by changed_xid, %2$s limit ?"
                                .formatted(select, keyColumn, past))
                .params(parameters)
                .params(xid, key, most)
                .query((row, n) -> Map.entry(
                        new ChangeCursor(row.getString("changed_xid"), row.getString(keyColumn), nextPass),
                        reader.mapRow(row, n)))
                .list();
        boolean more = rows.size() == most;
        return new Changes<>(
                rows.stream().map(Map.Entry::getValue).toList(),
                more ? rows.get(most - 1).getKey() : new ChangeCursor(nextPass, "", null),
                more);
    }
}
