package dev.stockade.order.store;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Sql;
import dev.stockade.support.sql.TimeCursor;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Lists and adds up the orders that a filter lets through. */
@Repository
public record OrderSearch(Orders orders, JdbcClient jdbc) {

    record Totals(long count, BigDecimal total) {}

    /** What counts towards a sale's limit, and how much of that is not paid for yet. */
    record Units(String sale, long ordered, long unpaid) {}

    private static final String SIZE =
            "bytes + octet_length(concat(buyer_id, payment_reference, fulfilment_reference, delivery, terms, tracking_url))";

    /** With fewer digits, a reference such as "1001" would bring up strangers' orders. */
    private static final Pattern START_OF_ID = Pattern.compile("\\p{XDigit}{8,32}");

    private static final String SEARCHED = """
            o.id = any(array(
                select id from orders where id between :first::uuid and :last::uuid
                union select order_id from payment where reference = :search and amount > 0 and not shares_reference
                union select order_id from payment where reference = :search and shares_reference
                union select order_id from refused_payment where reference = :search
                union select id from orders where search_words @> :words::text[] and search_words is not null
                union select id from account join orders using (buyer_id)
                      where likely_mailbox(email) = likely_mailbox(:search)))
            """;

    /** Newest first. */
    public Page<Order> list(OrderFilter filter, Paging paging) {
        var before = TimeCursor.of(paging, UUID::fromString);
        String by = leadingTable(filter);
        String select = "select o.* " + matching(filter)
                + (before.isEmpty() ? "" : " and (%1$s.created_at, %1$s.id) < (:at, :id::uuid)".formatted(by))
                + " order by %1$s.created_at desc, %1$s.id desc limit :rows".formatted(by);
        var query = bind(ByteLimit.PAGE.around(select, SIZE, "created_at desc, id desc"), filter)
                .param("at", before.map(TimeCursor::timestamp).orElse(null))
                .param("id", before.map(TimeCursor::id).orElse(null))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(
                query,
                orders::read,
                paging,
                last -> new TimeCursor(last.createdAt(), last.id().toString()).text());
    }

    Totals totals(OrderFilter filter) {
        return bind("select count(*), coalesce(sum(o.total), 0) as total " + matching(filter), filter)
                .query(Totals.class)
                .single();
    }

    /** Where the buyer's latest order with an address went. */
    public Optional<Delivery> lastDeliveryOf(String buyerId) {
        return jdbc.sql(
                        "select * from orders where buyer_id = ? and delivery is not null order by created_at desc limit 1")
                .param(buyerId)
                .query(orders::read)
                .optional()
                .map(Order::delivery);
    }

    Units unitsOf(String buyerId, String sale) {
        return jdbc.sql("""
                select coalesce(sum(quantity - coalesce(returned, 0)), 0),
                       coalesce(sum(quantity) filter (where status = 'PENDING_PAYMENT'), 0)
                from orders, jsonb_to_recordset(lines) as line (sale text, quantity int, returned int)
                where buyer_id = ? and closed_at is null and sale = ?
                """)
                .params(buyerId, Inputs.keyOf(sale))
                .query((row, n) -> new Units(sale, row.getLong(1), row.getLong(2)))
                .single();
    }

    /** One table's index leads the search, and its columns give the order. */
    private static String leadingTable(OrderFilter filter) {
        return (filter.sku() != null || filter.sale() != null) && filter.buyerId() == null && filter.search() == null
                ? "s"
                : "o";
    }

    private static String matching(OrderFilter filter) {
        var sql = new StringJoiner(" and ");
        if (filter.sku() != null) {
            sql.add("from orders o join order_sku s using (id, created_at) where s.sku_key = :sku");
        } else {
            sql.add(
                    filter.sale() == null
                            ? "from orders o where true"
                            : "from orders o join order_sale s using (id, created_at) where s.sale_key = :sale");
        }
        if (filter.sku() != null && filter.sale() != null) {
            sql.add("o.lines @> jsonb_build_array(jsonb_build_object('sale', :sale::text))");
        }
        if (filter.fulfilled() != null) {
            sql.add(filter.fulfilled() ? "o.fulfilled_at is not null" : "o.fulfilled_at is null");
        }
        if (filter.status() != null) {
            sql.add("o.status = :status");
        }
        if (filter.buyerId() != null) {
            sql.add("o.buyer_id = :buyer");
        }
        if (filter.placedFrom() != null) {
            sql.add(leadingTable(filter) + ".created_at >= :from::timestamptz");
        }
        if (filter.placedBefore() != null) {
            sql.add(leadingTable(filter) + ".created_at < :before::timestamptz");
        }
        if (filter.search() != null) {
            sql.add(SEARCHED);
        }
        return sql.toString();
    }

    private JdbcClient.StatementSpec bind(String sql, OrderFilter filter) {
        String digits = Objects.toString(filter.search(), "").replace("-", "");
        var words = Delivery.wordsOf(Objects.toString(filter.search(), ""));
        boolean startsAnId = START_OF_ID.matcher(digits).matches();
        return jdbc.sql(sql)
                .param("sku", filter.sku())
                .param("sale", filter.sale())
                .param("status", Objects.toString(filter.status(), null))
                .param("buyer", filter.buyerId())
                .param("from", Objects.toString(filter.placedFrom(), null))
                .param("before", Objects.toString(filter.placedBefore(), null))
                .param("search", filter.search())
                .param("words", words.isEmpty() ? null : Sql.array(words))
                .param("first", startsAnId ? digits + "0".repeat(32 - digits.length()) : null)
                .param("last", startsAnId ? digits + "f".repeat(32 - digits.length()) : null);
    }
}
