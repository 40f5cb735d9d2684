package dev.stockade.order.report;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Order;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** What was paid for goods and not refunded, by product and by the sale that each line was ordered in. */
@Repository
public record Revenue(JdbcClient jdbc) {
    private record Source(String saleKey, String productKey) {}

    /** As SQL, the rows (sale_key, product_key, amount) that the order in hand adds while it is paid. */
    public static final String EARNINGS = """
            (select "saleKey" collate "C" as sale_key, "productKey" collate "C" as product_key, amount
             from jsonb_to_recordset(earnings) as earning ("saleKey" text, "productKey" text, amount bigint)
             union all
             select sale, lower(sku collate "C"), price * quantity
             from jsonb_to_recordset(lines) as line (sku text, sale text, price bigint, quantity int) where earnings is null)
            """;

    public static boolean isMovedBy(OrderEvents.Happened event) {
        return event.type() == OrderEvents.Type.PAID || event.type() == OrderEvents.Type.REFUNDED;
    }

    /** Belongs in the transaction that writes the events, and comes last in it, since every payment for a product needs its row. */
    public Query<Void> countQuery(List<OrderEvents.Happened> events, Map<UUID, Order> orders) {
        var changes = new ArrayList<Earning>();
        var refunded = new ArrayList<UUID>();
        for (var event : events) {
            if (event.type() == OrderEvents.Type.PAID) {
                for (var line : requireNonNull(orders.get(event.orderId())).lines()) {
                    changes.add(
                            new Earning(line.sale(), Inputs.keyOf(line.sku()), (long) line.price() * line.quantity()));
                }
            } else if (event.type() == OrderEvents.Type.REFUNDED) {
                refunded.add(event.orderId());
            }
        }
        if (!refunded.isEmpty()) {
            earnedBy(refunded).forEach(earning -> changes.add(earning.negated()));
        }
        return addQuery(changes);
    }

    /** For a paid order that is locked, and about to be amended. */
    public void recount(UUID orderId, List<Earning> earnings) {
        var changes = new ArrayList<>(earnings);
        earnedBy(List.of(orderId)).forEach(earning -> changes.add(earning.negated()));
        jdbc.sql("update orders set earnings = ?::jsonb where id = ?")
                .params(JsonMapper.shared().writeValueAsString(earnings), orderId)
                .update();
        addQuery(changes).update(jdbc);
    }

    private List<Earning> earnedBy(List<UUID> orderIds) {
        return jdbc.sql("select earning.* from orders, lateral " + EARNINGS + " earning where id = any(?::uuid[])")
                .param(Sql.array(orderIds))
                .query(Earning.class)
                .list();
    }

    private static Query<Void> addQuery(List<Earning> changes) {
        var bySource = new HashMap<Source, Long>();
        changes.forEach(
                each -> bySource.merge(new Source(each.saleKey(), each.productKey()), each.amount(), Long::sum));
        // Sorted, so that two transactions never wait for each other.
        return new Columns<>(bySource.entrySet())
                .add("sale_key", "text", each -> each.getKey().saleKey())
                .add("product_key", "text", each -> each.getKey().productKey())
                .add("revenue", "numeric", Map.Entry::getValue)
                .in("""
                        insert into sale_revenue select * from %2$s order by sale_key collate "C", product_key collate "C"
                        on conflict (sale_key, product_key) do update set revenue = sale_revenue.revenue + excluded.revenue
                        """);
    }

    BigInteger of(String saleKey) {
        return jdbc.sql("select coalesce(sum(revenue), 0) from sale_revenue where sale_key = ?")
                .param(saleKey)
                .query(BigInteger.class)
                .single();
    }

    /** By the products' keys. One that has earned nothing may be left out. */
    Map<String, BigInteger> ofProducts(String saleKey, List<String> skus) {
        return jdbc.sql(
                        "select product_key, revenue from sale_revenue where sale_key = ? and product_key = any(?::text[])")
                .param(saleKey)
                .param(Sql.column(skus, Inputs::keyOf))
                .query(Sql.toMap(
                        (row, n) -> row.getString(1),
                        (row, n) -> row.getBigDecimal(2).toBigInteger()));
    }
}
