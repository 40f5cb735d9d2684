package dev.stockade.order.report;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Order;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What was paid and not refunded, by product and by the sale that each line was ordered in. */
@Repository
public record Revenue(JdbcClient jdbc) {
    private record Source(String saleKey, String productKey) {}

    public static boolean isMovedBy(OrderEvents.Happened event) {
        return signOf(event) != 0;
    }

    /** Belongs in the transaction that writes the events, and comes last in it, since every payment for a product needs its row. */
    public Query<Void> countQuery(List<OrderEvents.Happened> events, Map<UUID, Order> orders) {
        var bySource = new HashMap<Source, Long>();
        for (var event : events.stream().filter(Revenue::isMovedBy).toList()) {
            for (var line : requireNonNull(orders.get(event.orderId())).lines()) {
                bySource.merge(
                        new Source(line.sale(), Inputs.keyOf(line.sku())),
                        signOf(event) * line.price() * line.quantity(),
                        Long::sum);
            }
        }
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

    private static long signOf(OrderEvents.Happened event) {
        return switch (event.type()) {
            case PAID -> 1;
            case REFUNDED -> -1;
            default -> 0;
        };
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
