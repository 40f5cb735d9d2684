package dev.stockade.support.sql;

import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Follows the rows of a table as they change, for a reader that wants their latest state and can take one twice. Each row
 * has the id of the transaction that last wrote it, in {@code changed_xid}. A time or a sequence would skip a transaction
 * that started early and committed late; so each pass starts from a horizon, the oldest that ran when the last began.
 * {@code select} has that column and {@code keyColumn}, which is text.
 */
public record ChangedRows(JdbcClient jdbc, String select, List<?> parameters, String keyColumn) {
    public record Changes<T>(List<T> rows, ChangeCursor next, boolean more) {}

    /** Skips what has changed until now. */
    public ChangeCursor now() {
        var oldest = jdbc.sql("select pg_snapshot_xmin(pg_current_snapshot())::text");
        return new ChangeCursor(oldest.query(String.class).single(), "", null);
    }

    public <T> Changes<T> after(ChangeCursor cursor, int most, RowMapper<T> reader) {
        String nextPass = cursor.horizon() != null ? cursor.horizon() : now().xid();
        // Ids that this database has yet to give come from a restored dump. Only a pass from the start wants them.
        boolean all = cursor.horizon() != null || cursor.equals(ChangeCursor.START);
        var rows = jdbc.sql("""
                select * from (%1$s) followed where (changed_xid, %2$s) > (?::xid8, ?) %3$s
                order by changed_xid, %2$s limit ?
                """.formatted(
                        select, keyColumn, all ? "" : "and changed_xid < pg_snapshot_xmax(pg_current_snapshot())"))
                .params(parameters)
                .params(cursor.xid(), cursor.key(), most)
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
