package dev.stockade.inventory.events;

import dev.stockade.web.sql.ByteLimit;
import dev.stockade.web.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The record of every change of every order, which a reader can follow without missing or repeating one. */
@Repository
public class OrderEvents {

    public enum Type {
        PLACED,
        PAID,
        CANCELLED,
        EXPIRED,
        REFUNDED,
        EXTENDED,
        FULFILLED
    }

    public record Happened(UUID orderId, Type type, String status, String actor) {}

    private static final String SELECT = """
            select e.*, (select json_strip_nulls(json_build_object(
                             'buyerId', buyer_id, 'total', total, 'currency', currency, 'metadata', metadata,
                             'lines', (select json_agg(line - 'sale') from jsonb_array_elements(lines) line)))
                         from reservation where id = e.order_id) as contents
            from (%s) e order by id
            """;

    private final JdbcClient jdbc;

    OrderEvents(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Must be its transaction's last statement. It takes a lock until the commit, so that events become visible in the
     * order of their ids; with batches, that lock is taken once for hundreds of orders.
     */
    public void append(List<Happened> events) {
        jdbc.sql("""
                with locked as materialized (select pg_advisory_xact_lock(hashtext('order events'))),
                             turn as materialized (select skip_to_clock('order_event_id_seq') from locked)
                insert into order_event (order_id, type, status, actor)
                select e.order_id, e.type, e.status, e.actor
                from turn, unnest(?::uuid[], ?::text[], ?::text[], ?::text[]) e (order_id, type, status, actor)
                """)
                .param(Sql.column(events, Happened::orderId))
                .param(Sql.column(
                        events, event -> "order." + event.type().name().toLowerCase(Locale.ROOT)))
                .param(Sql.column(events, Happened::status))
                .param(Sql.column(events, Happened::actor))
                .update();
    }

    /** Only an id from before a restore can be, and only if the database's clock has been set back as well. */
    boolean isAheadOfEveryId(long id) {
        return jdbc.sql(
                        "select ? > greatest(max(id), extract(epoch from clock_timestamp()) * 1000000) from order_event")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    List<OrderEvent> after(long id, @Nullable UUID orderId, int most) {
        String events = "select *, (select bytes from reservation where id = order_id) from order_event where id > :id"
                + (orderId == null ? "" : " and order_id = :order") + " order by id limit :most";
        return read(jdbc.sql(SELECT.formatted(ByteLimit.PAGE.around(events, "bytes", "id")))
                .param("id", id)
                .param("order", orderId)
                .param("most", most));
    }

    public List<OrderEvent> byId(Collection<Long> ids) {
        return read(jdbc.sql(SELECT.formatted("select * from order_event where id = any(?::bigint[])"))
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
