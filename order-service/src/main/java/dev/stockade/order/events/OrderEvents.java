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
import java.time.Instant;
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
        REFUNDED(Order.Status.REFUNDED),
        ADDRESSED(Order.Status.PENDING_PAYMENT),
        PART_REFUNDED(Order.Status.PAID),
        EXCHANGED(Order.Status.PAID),
        STOPPED(Order.Status.PAID),
        RESUMED(Order.Status.PAID);

        private final Order.Status leaves;

        Type(Order.Status leaves) {
            this.leaves = leaves;
        }

        private static Type of(String name) {
            return valueOf(name.substring("order.".length()).toUpperCase(Locale.ROOT));
        }

        private String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Happened(UUID orderId, Type type, String actor) {}

    /** An event without its order, whose size is {@code bytes}. */
    public record Pending(long id, String key, UUID orderId, Type type, Instant at, int bytes) {}

    /** How an event is known in an outbox. */
    private static final String KEY = "concat_ws(' ', order_id, type, nullif(repeat, 0))";

    private static final String SELECT = """
            select e.*, KEY as key, (select json_strip_nulls(json_build_object(
                             'buyerId', buyer_id, 'total', coalesce((as_it_stood -> 'total')::bigint, total),
                             'currency', currency, 'metadata', metadata,
                             'refunded', nullif(coalesce((as_it_stood -> 'refunded')::bigint, part_refunded), 0),
                             'lines', (select json_agg(line - 'sale' - 'ships')
                                       from jsonb_array_elements(coalesce(as_it_stood -> 'lines', lines)) line)))
                         from orders where id = e.order_id) as contents
            from (%s) e order by id
            """.replace("KEY", KEY);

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
                        where (select true from order_event e where e.order_id = given.order_id and e.type = given.type limit 1) is null
                        returning *
                    ), batch as (insert into event_batch select batch, count(*) from added group by batch)
                    select order_id, upper(substr(type, 7)), actor from added
                    """)
                .reading(rows -> countedAfterCommit(added.extractData(rows)));
    }

    /** For what can happen to an order more than once. The transaction has locked the order's row, and changed it. */
    public void append(UUID orderId, Type type, String actor) {
        jdbc.sql("""
                        with batch as (insert into event_batch (size) values (1) returning batch)
                        insert into order_event (order_id, type, status, actor, batch, nth, repeat)
                        select id, :type, status, :actor, batch, 0, (select count(*) from order_event where order_id = id and type = :type)
                        from orders, batch where id = :order
                        """)
                .param("type", "order." + type.word())
                .param("actor", actor)
                .param("order", orderId)
                .update();
        var unused = countedAfterCommit(List.of(new Happened(orderId, type, actor)));
    }

    /**
     * Comes before a change to an order's lines, total or part refunds. Events show the order's own row until then, so that the
     * many orders which never change are stored once. A refund that closes the order shows how it ended.
     */
    public void keepAsItStands(UUID orderId) {
        jdbc.sql("""
                        update order_event
                        set as_it_stood = jsonb_build_object('lines', lines, 'total', total, 'refunded', coalesce(part_refunded, 0))
                        from orders where id = :order and order_id = :order and as_it_stood is null and type <> 'order.refunded'
                        """).param("order", orderId).update();
    }

    public int count(UUID orderId) {
        return jdbc.sql("select count(*) from order_event where order_id = ?")
                .param(orderId)
                .query(Integer.class)
                .single();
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
        return jdbc.sql("select *, " + KEY + " as key from (" + AFTER + ") e order by id")
                .param("id", id)
                .param("most", most)
                .query((row, n) -> new Pending(
                        row.getLong("id"),
                        row.getString("key"),
                        row.getObject("order_id", UUID.class),
                        Type.of(row.getString("type")),
                        Sql.instant(row, "at"),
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
        return read(jdbc.sql(SELECT.formatted(NUMBERED + KEY + " = any(:keys::text[])"))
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
                        row.getString("contents"),
                        row.getString("key")))
                .list();
    }
}
