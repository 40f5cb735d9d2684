package dev.stockade.order.events;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.store.Order;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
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

    private static final String SELECT = """
            select e.*, (select json_strip_nulls(json_build_object(
                             'buyerId', buyer_id, 'total', total, 'currency', currency, 'metadata', metadata,
                             'lines', (select json_agg(line - 'sale') from jsonb_array_elements(lines) line)))
                         from orders where id = e.order_id) as contents
            from (%s) e order by id
            """;

    private final JdbcClient jdbc;

    private final Map<Type, Counter> counters = new EnumMap<>(Type.class);

    OrderEvents(JdbcClient jdbc, MeterRegistry meters) {
        this.jdbc = jdbc;
        for (Type type : Type.values()) {
            counters.put(type, meters.counter("stockade.orders." + type.word()));
        }
    }

    /** Belongs in the transaction that changes the orders. Each happens to an order once; returns those that are new. */
    public List<Happened> append(List<Happened> events) {
        var added = new Columns<>(events)
                .add("order_id", "uuid", Happened::orderId)
                .add("type", "text", event -> "order." + event.type().word())
                .add("status", "text", event -> event.type().leaves)
                .add("actor", "text", Happened::actor)
                .in(
                        jdbc,
                        "insert into order_event (%1$s) select * from %2$s on conflict do nothing returning order_id, upper(substr(type, 7)), actor")
                .query((row, n) ->
                        new Happened(row.getObject(1, UUID.class), Type.valueOf(row.getString(2)), row.getString(3)))
                .list();
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                added.forEach(
                        event -> requireNonNull(counters.get(event.type())).increment());
            }
        });
        return added;
    }

    /** The ids after this one, each with the size of its order. */
    public NavigableMap<Long, Integer> sizesAfter(long id, int most) {
        var sizes = new TreeMap<Long, Integer>();
        jdbc.sql(
                        "select id, (select bytes from orders where id = order_id) from order_event where id > ? order by id limit ?")
                .params(id, most)
                .query((ResultSet row) -> {
                    sizes.put(row.getLong(1), row.getInt(2));
                });
        return sizes;
    }

    /** Only an id from before a restore can be, and only if the database's clock has been set back as well. */
    boolean isAheadOfEveryId(long id) {
        return jdbc.sql("select ? > greatest(max(id), clock_id()) from order_event")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    List<OrderEvent> after(long id, @Nullable UUID orderId, int most) {
        String events = "select *, (select bytes from orders where id = order_id) from order_event where id > :id"
                + (orderId == null ? "" : " and order_id = :order") + " order by id limit :most";
        return read(jdbc.sql(SELECT.formatted(ByteLimit.PAGE.around(events, "bytes", "id")))
                .param("id", id)
                .param("order", orderId)
                .param("most", most));
    }

    public List<OrderEvent> byId(Collection<String> ids) {
        return read(
                jdbc.sql(SELECT.formatted("select * from order_event where id = any(?::bigint[]) and id is not null"))
                        .param(Sql.array(ids)));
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
