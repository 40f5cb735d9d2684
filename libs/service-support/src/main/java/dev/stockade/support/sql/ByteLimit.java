package dev.stockade.support.sql;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Bounds by size what is also bounded by count, because one order can be a thousand times as large as another. */
public enum ByteLimit {
    PAGE(256 * 1024),
    BATCH(1024 * 1024);

    private final int bytes;

    ByteLimit(int bytes) {
        this.bytes = bytes;
    }

    /**
     * Wraps a query so that it ends with the row that reaches the limit. The cut is made in the database, because the
     * driver reads a whole result into memory. {@code size} and {@code order} are SQL over the query's columns.
     */
    public String around(String select, String size, String order) {
        return """
                select * from (
                    select *, sum(%2$s) over (order by %3$s rows unbounded preceding) - (%2$s) as bytes_before,
                           count(*) over () as rows_found
                    from (%1$s) found
                ) sized where bytes_before < %4$d order by %3$s
                """.formatted(select, size, order, bytes);
    }

    /** Handles the items in parts that each end with the item that reaches the limit, and joins the results. */
    public <T, R> List<R> inParts(Collection<T> items, ToLongFunction<T> size, Function<List<T>, List<R>> handler) {
        var parts = new ArrayList<List<T>>();
        long filled = bytes;
        for (T item : items) {
            if (filled >= bytes) {
                parts.add(new ArrayList<>());
                filled = 0;
            }
            parts.get(parts.size() - 1).add(item);
            filled += size.applyAsLong(item);
        }
        return parts.stream().map(handler).flatMap(List::stream).toList();
    }

    /** For a query that {@link #around} has wrapped, and that fetched {@link Paging#rowsToFetch}. */
    public static <T> Page<T> page(
            JdbcClient.StatementSpec query, RowMapper<T> reader, Paging paging, Function<T, String> sortKey) {
        var found = new AtomicLong();
        var items = query.query((row, n) -> {
                    found.set(row.getLong("rows_found"));
                    return reader.mapRow(row, n);
                })
                .list();
        return found.get() > items.size() && items.size() <= paging.limit()
                ? new Page<>(items, Paging.cursorOf(sortKey.apply(items.get(items.size() - 1))))
                : paging.pageOf(items, sortKey);
    }
}
