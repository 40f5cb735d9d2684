package dev.stockade.order.events;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.store.Order;
import dev.stockade.support.ByTraffic;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapperResultSetExtractor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The record of every change of every order, which a reader can follow without missing or repeating one. */
@Repository
public class OrderEvents {

    public enum Type {
        PLACED(Order.Status.PENDING_PAYMENT),
        EXTENDED(Order.Status.PENDING_PAYMENT),
        PAID(Order.Status.PAID),
        FULFILLED(Order.Status.PAID),
        CANCELLED(Order.Status.CANCELLED),
        EXPIRED(Order.Status.EXPIRED),
        REFUNDED(Order.Status.REFUNDED);

        private final Order.Status leaves;

        Type(Order.Status leaves) {
            this.leaves = leaves;
        }

        private String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Happened(UUID orderId, Type type, String actor) {}

    /** An event without its order, whose size is {@code bytes}. */
    public record Pending(long id, String key, int bytes) {}

    private static final String SELECT = """
            select e.*, (select json_strip_nulls(json_build_object(
                             'buyerId', buyer_id, 'total', total, 'currency', currency, 'metadata', metadata,
                             'lines', (select json_agg(line - 'sale') from jsonb_array_elements(lines) line)))
                         from orders where id = e.order_id) as contents
            from (%s) e order by id
            """;

    /** The events after an id, in order. It starts from the batch that has that id. */
    private static final String AFTER = """
            select first_id + nth as id, e.*, (select bytes from orders where id = order_id)
            from (select * from event_batch
                  where first_id >= coalesce((select max(first_id) from event_batch where first_id <= :id), 0)
                  order by first_id limit :most + 1) b,
                 lateral (select * from order_event where batch = b.batch and first_id + nth > :id order by nth) e
            limit :most
            """;

    private static final String NUMBERED = """
            select * from (
                select (select first_id from event_batch where batch = e.batch) + nth as id, e.*,
                       (select bytes from orders where id = order_id)
                from order_event e where order_id = any(:orders::uuid[])
            ) e where
            """;

    private final JdbcClient jdbc;

    private final ByTraffic<Map<Type, Counter>> counters;

    OrderEvents(JdbcClient jdbc, MeterRegistry meters) {
        this.jdbc = jdbc;
        this.counters = ByTraffic.metered(
                meters,
                registry -> Arrays.stream(Type.values())
                        .collect(Collectors.toMap(
                                type -> type, type -> registry.counter("stockade.orders." + type.word()))));
    }

    /** Each happens to an order once; gives those that are new. The transaction has locked the orders' rows. */
    public Query<List<Happened>> appendQuery(List<Happened> events) {
        var added = new RowMapperResultSetExtractor<>((row, n) ->
                new Happened(row.getObject(1, UUID.class), Type.valueOf(row.getString(2)), row.getString(3)));
        return new Columns<>(events)
                .add("order_id", "uuid", Happened::orderId)
                .add("type", "text", event -> "order." + event.type().word())
                .add("status", "text", event -> event.type().leaves)
                .add("actor", "text", Happened::actor)
                .in("""
                    with added as (
                        insert into order_event (%1$s, batch, nth)
                        select *, (select nextval('event_batch_batch_seq')), row_number() over () - 1 from %2$s
                        where (select true from order_event e where e.order_id = given.order_id and e.type = given.type) is null
                        returning *
                    ), batch as (insert into event_batch select batch, count(*) from added group by batch)
                    select order_id, upper(substr(type, 7)), actor from added
                    """)
                .reading(rows -> countedAfterCommit(added.extractData(rows)));
    }

    public void append(Happened event) {
        appendQuery(List.of(event)).read(jdbc);
    }

    private List<Happened> countedAfterCommit(List<Happened> added) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                var byType = counters.current();
                added.forEach(event -> requireNonNull(byType.get(event.type())).increment());
            }
        });
        return added;
    }

    public List<Pending> pendingAfter(long id, int most) {
        return jdbc.sql(AFTER)
                .param("id", id)
                .param("most", most)
                .query((row, n) -> new Pending(
                        row.getLong("id"),
                        row.getString("order_id") + " " + row.getString("type"),
                        row.getInt("bytes")))
                .list();
    }

    /** Only an id from before a restore can be, and only if the database's clock has been set back as well. */
    boolean isAheadOfEveryId(long id) {
        return jdbc.sql("select ? > greatest(last_event_id(), clock_id())")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    List<OrderEvent> after(long id, @Nullable UUID orderId, int most) {
        String events = orderId == null ? AFTER : NUMBERED + "id > :id order by id limit :most";
        return read(jdbc.sql(SELECT.formatted(ByteLimit.PAGE.around(events, "bytes", "id")))
                .param("id", id)
                .param("orders", new String[] {String.valueOf(orderId)})
                .param("most", most));
    }

    public List<OrderEvent> byKey(Collection<String> keys) {
        return read(jdbc.sql(SELECT.formatted(NUMBERED + "order_id || ' ' || type = any(:keys::text[])"))
                .param("orders", Sql.column(keys, key -> key.split(" ", 2)[0]))
                .param("keys", Sql.array(keys)));
    }

    private static List<OrderEvent> read(JdbcClient.StatementSpec select) {
        return select.query((row, n) -> new OrderEvent(
                        row.getLong("id"),
                        row.getString("type"),
                        row.getObject("order_id", UUID.class),
                        row.getString("status"),
                        Sql.instant(row, "at"),
                        row.getString("actor"),
                        row.getString("contents")))
                .list();
    }
}
