package dev.stockade.order.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Hold;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The order book. */
@Repository
public record Orders(JdbcClient jdbc, JsonMapper json) {

    /** {@code bytes} leaves out the fields that every order has. */
    public record Sized(Order.Summary summary, int bytes) {}

    private static final TypeReference<List<Hold.Line>> LINES = new TypeReference<>() {};

    private static final TypeReference<Map<String, String>> METADATA = new TypeReference<>() {};

    /**
     * Stores each order unless that version or a later one is there, and returns those that it stored and that
     * their holds describe in full. In id order, so that two batches never wait for each other. It locks every one of them.
     */
    public Query<Map<UUID, Order>> storeQuery(Collection<Order> orders) {
        var byId = orders.stream().collect(Collectors.toMap(Order::id, order -> order));
        return new Columns<>(orders)
                .add("id", "uuid", Order::id)
                .add("version", "int", Order::version)
                .add("buyer_id", "text", Order::buyerId)
                .add("status", "text", Order::status)
                .add("lines", "jsonb", order -> json.writeValueAsString(order.lines()))
                .add("total", "bigint", Order::total)
                .add("currency", "text", Order::currency)
                .add(
                        "metadata",
                        "jsonb",
                        order -> order.metadata() == null ? null : json.writeValueAsString(order.metadata()))
                .add("created_at", "timestamptz", Order::createdAt)
                .add("expires_at", "timestamptz", Order::expiresAt)
                .add("extended_at", "timestamptz", Order::extendedAt)
                .add("paid_at", "timestamptz", Order::paidAt)
                .add("payment_reference", "text", Order::paymentReference)
                .add("closed_at", "timestamptz", Order::closedAt)
                .add("restocked", "boolean", Order::restocked)
                .in("""
                        with stored as (
                            insert into orders (%1$s) select * from %2$s order by id
                            on conflict (id) do update
                            set version = excluded.version, status = excluded.status, expires_at = excluded.expires_at,
                                extended_at = excluded.extended_at, paid_at = excluded.paid_at, closed_at = excluded.closed_at,
                                payment_reference = coalesce(orders.payment_reference, excluded.payment_reference),
                                restocked = excluded.restocked, changed_xid = pg_current_xact_id()
                            where orders.version < excluded.version
                            returning id, created_at, lines, payment_reference, xmax = 0 as is_new, num_nonnulls(
                                charges, terms, total_fixed, cancel_reason, amending, part_refunded, fulfilled_at, stopped) as own_parts
                        ), new_lines as (
                            select id, created_at, line from stored, jsonb_array_elements(lines) line where is_new
                        ), by_sku as (
                            insert into order_sku select lower((line ->> 'sku') collate "C"), created_at, id from new_lines
                        ), by_sale as (
                            insert into order_sale select distinct line ->> 'sale', created_at, id from new_lines
                        )
                        select id, payment_reference from stored where own_parts = 0
                        """)
                .reading(rows -> {
                    var stored = new HashMap<UUID, Order>();
                    while (rows.next()) {
                        Order order = requireNonNull(byId.get(idOf(rows, 0)));
                        if (Objects.equals(order.paymentReference(), rows.getString(2))) {
                            stored.put(order.id(), order);
                        }
                    }
                    return stored;
                });
    }

    /** Until the transaction ends. */
    public Order lock(UUID id) {
        return jdbc.sql("select * from orders where id = ? for no key update")
                .param(id)
                .query(this::read)
                .optional()
                .orElseThrow(Refusal.UNKNOWN_ORDER::raise);
    }

    public Order get(UUID id) {
        return find(id).orElseThrow(Refusal.UNKNOWN_ORDER::raise);
    }

    public Map<UUID, Order> byId(Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("select * from orders where id = any(?::uuid[])")
                .param(Sql.array(ids))
                .query(Sql.toMap(Orders::idOf, this::read));
    }

    public Map<UUID, Sized> summaries(Collection<UUID> ids) {
        return jdbc.sql("""
                        select id, status, total, payment_reference, lines @> '[{"ships": true}]', charges is not null, bytes
                        from orders where id = any(?::uuid[])
                        """)
                .param(Sql.array(ids))
                .query(Sql.toMap(
                        Orders::idOf,
                        (row, n) -> new Sized(
                                new Order.Summary(
                                        Order.Status.valueOf(row.getString(2)),
                                        row.getLong(3),
                                        row.getString(4),
                                        row.getBoolean(5),
                                        row.getBoolean(6)),
                                row.getInt(7))));
    }

    /** Handles the items in parts whose orders fit in memory, however small the items themselves are. */
    public <T, R> List<R> inParts(
            Collection<T> items, Function<T, UUID> orderId, BiFunction<List<T>, Map<UUID, Sized>, List<R>> handler) {
        var found = summaries(items.stream().map(orderId).toList());
        return ByteLimit.BATCH.inParts(
                items,
                item -> Optional.ofNullable(found.get(orderId.apply(item)))
                        .map(Sized::bytes)
                        .orElse(0),
                part -> handler.apply(part, found));
    }

    public Optional<Order> find(UUID id) {
        return Optional.ofNullable(byId(List.of(id)).get(id));
    }

    private static UUID idOf(ResultSet row, int n) throws SQLException {
        return row.getObject("id", UUID.class);
    }

    Order read(ResultSet row, int n) throws SQLException {
        String metadata = row.getString("metadata");
        String stopped = row.getString("stopped");
        var status = Order.Status.valueOf(row.getString("status"));
        return new Order(
                row.getObject("id", UUID.class),
                row.getString("buyer_id"),
                status,
                row.getInt("version"),
                json.readValue(row.getString("lines"), LINES),
                row.getLong("total"),
                row.getString("currency"),
                metadata == null ? null : json.readValue(metadata, METADATA),
                Sql.instant(row, "created_at"),
                Sql.instant(row, "expires_at"),
                Sql.instantOrNull(row, "extended_at"),
                Sql.instantOrNull(row, "paid_at"),
                row.getString("payment_reference"),
                Sql.instantOrNull(row, "closed_at"),
                row.getObject("restocked", Boolean.class),
                part(row, "delivery", Delivery.class),
                part(row, "charges", Charges.class),
                part(row, "terms", Order.Terms.class),
                row.getObject("total_fixed", Boolean.class),
                status == Order.Status.CANCELLED ? row.getString("cancel_reason") : null,
                row.getLong("part_refunded"),
                row.getString("amending") != null,
                new Fulfilment(
                        Sql.instantOrNull(row, "fulfilled_at"),
                        row.getString("fulfilment_reference"),
                        row.getString("tracking_url"),
                        stopped == null ? null : Fulfilment.Stop.valueOf(stopped),
                        requireNonNullElse(
                                part(row, "earlier_parcels", Fulfilment.EarlierParcels.class),
                                Fulfilment.EarlierParcels.NONE)));
    }

    private <T> @Nullable T part(ResultSet row, String column, Class<T> type) throws SQLException {
        String text = row.getString(column);
        return text == null ? null : json.readValue(text, type);
    }
}
