package dev.stockade.order.book;

import dev.stockade.web.Code;
import dev.stockade.web.Inputs;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.Refusal;
import dev.stockade.web.sql.ByteLimit;
import dev.stockade.web.sql.Sql;
import dev.stockade.web.sql.TimeCursor;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The order book. */
@Repository
public class Orders {

    /** An order and the keys of the sales that it was placed in. */
    public record Entry(Order order, Set<String> saleKeys) {}

    /** An order and when its row was last written. */
    public record Written(UUID id, Instant at) {}

    private static final TypeReference<List<Order.Line>> LINES = new TypeReference<>() {};

    private static final TypeReference<Map<String, String>> METADATA = new TypeReference<>() {};

    private static final String SIZE =
            "bytes + octet_length(concat(buyer_id, payment_reference, fulfilment_reference))";

    private static final Refusal SALES_INCOMPLETE = Code.UNAVAILABLE.because(
            "Orders from before the upgrade are still being sorted into their sales. Ask again in a moment.");

    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final Counter placed;

    Orders(JdbcClient jdbc, JsonMapper json, MeterRegistry meters) {
        this.jdbc = jdbc;
        this.json = json;
        this.placed = Counter.builder("stockade.orders.placed")
                .description("New orders; retries do not count")
                .register(meters);
    }

    /** Stores each order unless a later version is there, in id order so that two batches never wait for each other. */
    public void store(List<Entry> entries) {
        var orders = entries.stream().map(Entry::order).toList();
        if (orders.isEmpty()) {
            return;
        }
        long added = jdbc.sql("""
                with stored as (
                    insert into orders (id, version, buyer_id, status, lines, total, currency, created_at, expires_at,
                                                paid_at, payment_reference, closed_at, metadata, extended_at, fulfilled_at,
                                                fulfilment_reference, sales)
                            select distinct on (1)
                                   unnest(?::uuid[]), unnest(?::int[]), unnest(?::text[]), unnest(?::text[]),
                                   unnest(?::jsonb[]), unnest(?::bigint[]), unnest(?::text[]), unnest(?::timestamptz[]),
                                   unnest(?::timestamptz[]), unnest(?::timestamptz[]), unnest(?::text[]),
                                   unnest(?::timestamptz[]), unnest(?::jsonb[]), unnest(?::timestamptz[]),
                                   unnest(?::timestamptz[]), unnest(?::text[]), string_to_array(unnest(?::text[]), ' ')
                            order by 1, 2 desc
                    on conflict (id) do update
                    set version = excluded.version, status = excluded.status, expires_at = excluded.expires_at,
                        paid_at = excluded.paid_at, payment_reference = excluded.payment_reference,
                        closed_at = excluded.closed_at, extended_at = excluded.extended_at,
                        fulfilled_at = excluded.fulfilled_at, fulfilment_reference = excluded.fulfilment_reference,
                        changed_at = now()
                    where orders.version < excluded.version
                    returning id, created_at, lines, sales, xmax = 0 as is_new
                        ), by_sale as (
                            insert into order_sale select unnest(sales), created_at, id from stored where is_new
                        ), indexed as (
                    insert into order_sku
                    select lower((line ->> 'sku') collate "C"), created_at, id
                    from stored, jsonb_array_elements(lines) line where is_new
                )
                select count(*) from stored where is_new
                """)
                .param(Sql.column(orders, Order::id))
                .param(Sql.column(orders, Order::version))
                .param(Sql.column(orders, Order::buyerId))
                .param(Sql.column(orders, Order::status))
                .param(Sql.column(orders, order -> json.writeValueAsString(order.lines())))
                .param(Sql.column(orders, Order::total))
                .param(Sql.column(orders, Order::currency))
                .param(Sql.column(orders, Order::createdAt))
                .param(Sql.column(orders, Order::expiresAt))
                .param(Sql.column(orders, Order::paidAt))
                .param(Sql.column(orders, Order::paymentReference))
                .param(Sql.column(orders, Order::closedAt))
                .param(Sql.column(
                        orders, order -> order.metadata() == null ? null : json.writeValueAsString(order.metadata())))
                .param(Sql.column(orders, Order::extendedAt))
                .param(Sql.column(orders, Order::fulfilledAt))
                .param(Sql.column(orders, Order::fulfilmentReference))
                .param(Sql.column(entries, entry -> String.join(" ", entry.saleKeys())))
                .query(Long.class)
                .single();
        placed.increment((double) added);
    }

    public Map<UUID, Order> byId(Collection<UUID> ids) {
        return jdbc
                .sql("select * from orders where id = any(?::uuid[])")
                .param(Sql.array(ids))
                .query(this::read)
                .list()
                .stream()
                .collect(Collectors.toMap(Order::id, order -> order));
    }

    /** The bytes of those orders that exist, not counting the fields that every order has. */
    public Map<UUID, Integer> sizesOf(Collection<UUID> ids) {
        var sizes = new HashMap<UUID, Integer>();
        jdbc.sql("select id, bytes from orders where id = any(?::uuid[])")
                .param(Sql.array(ids))
                .query((ResultSet row) -> {
                    sizes.put(row.getObject(1, UUID.class), row.getInt(2));
                });
        return sizes;
    }

    Optional<Order> find(UUID id) {
        return Optional.ofNullable(byId(List.of(id)).get(id));
    }

    /** Newest first. */
    public Page<Order> list(OrderFilter filter, Paging paging) {
        var before = paging.after(Orders::parseCursor);
        if (filter.sale() != null && !withoutSales(1).isEmpty()) {
            throw SALES_INCOMPLETE.raise();
        }
        // One table's index leads the search, and its columns give the order.
        String index = filter.sku() != null ? "order_sku" : "order_sale";
        boolean joined = filter.sku() != null || filter.sale() != null;
        String by = joined && filter.buyerId() == null ? "s" : "o";
        var sql = new StringJoiner(" ").add("select o.* from orders o");
        sql.add(joined ? "join " + index + " s using (id, created_at) where" : "where true");
        if (joined) {
            sql.add(filter.sku() != null ? "s.sku_key = :sku" : "s.sale_key = :sale");
        }
        sql.add(filter.sale() == null ? "" : "and :sale = any(o.sales)");
        sql.add(
                filter.fulfilled() == null
                        ? ""
                        : "and o.fulfilled_at is " + (filter.fulfilled() ? "not null" : "null"));
        sql.add(filter.status() == null ? "" : "and o.status = :status");
        sql.add(filter.buyerId() == null ? "" : "and o.buyer_id = :buyer");
        sql.add(before.isEmpty() ? "" : "and (%1$s.created_at, %1$s.id) < (:at, :id::uuid)".formatted(by));
        sql.add("order by %1$s.created_at desc, %1$s.id desc limit :rows".formatted(by));
        var query = jdbc.sql(ByteLimit.PAGE.around(sql.toString(), SIZE, "created_at desc, id desc"))
                .param("sku", filter.sku() == null ? null : Inputs.keyOf(filter.sku()))
                .param("status", Objects.toString(filter.status(), null))
                .param("buyer", filter.buyerId())
                .param("sale", filter.sale() == null ? null : Inputs.keyOf(filter.sale()))
                .param("at", before.map(TimeCursor::timestamp).orElse(null))
                .param("id", before.map(TimeCursor::id).orElse(null))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(
                query,
                this::read,
                paging,
                last -> new TimeCursor(last.createdAt(), last.id().toString()).text());
    }

    /** Orders that release 0.1 stored, and that have yet to be given their sales. */
    public List<UUID> withoutSales(int most) {
        return jdbc.sql("select id from orders where sales is null order by id limit ?")
                .param(most)
                .query((row, n) -> row.getObject(1, UUID.class))
                .list();
    }

    public void fillSales(Map<UUID, Set<String>> saleKeys) {
        jdbc.sql("""
                        with filled as (
                            update orders o set sales = string_to_array(s.sales, ' ')
                            from unnest(:ids::uuid[], :sales::text[]) s (id, sales)
                            where o.id = s.id and o.id = any(array(
                                select id from orders where id = any(:ids::uuid[]) and sales is null for no key update skip locked))
                            returning o.*
                        )
                        insert into order_sale select unnest(sales), created_at, id from filled
                        """)
                .param("ids", Sql.array(saleKeys.keySet()))
                .param("sales", Sql.column(saleKeys.values(), keys -> String.join(" ", keys)))
                .update();
    }

    /** The next orders in order of writing, leaving out the last {@code settling}, in which a write may yet commit. */
    public List<Written> writtenAfter(Written last, Duration settling, int most) {
        return jdbc.sql("""
                select id, changed_at from orders
                where (changed_at, id) > (?, ?) and changed_at < now() - ? * interval '1 millisecond'
                order by changed_at, id limit ?
                """)
                .params(last.at().atOffset(ZoneOffset.UTC), last.id(), settling.toMillis(), most)
                .query((row, n) -> new Written(row.getObject("id", UUID.class), Sql.instant(row, "changed_at")))
                .list();
    }

    private static TimeCursor parseCursor(String text) {
        var cursor = TimeCursor.parse(text);
        return new TimeCursor(cursor.at(), UUID.fromString(cursor.id()).toString());
    }

    private Order read(ResultSet row, int n) throws SQLException {
        String metadata = row.getString("metadata");
        return new Order(
                row.getObject("id", UUID.class),
                row.getString("buyer_id"),
                Order.Status.valueOf(row.getString("status")),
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
                Sql.instantOrNull(row, "fulfilled_at"),
                row.getString("fulfilment_reference"),
                Sql.instantOrNull(row, "closed_at"));
    }
}
