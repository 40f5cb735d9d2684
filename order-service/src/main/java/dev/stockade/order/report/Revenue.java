package dev.stockade.order.report;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Order;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What was paid and not refunded, by the sale that each line was ordered in. */
@Repository
public record Revenue(JdbcClient jdbc) {

    public static boolean isMovedBy(OrderEvents.Happened event) {
        return signOf(event) != 0;
    }

    /** Belongs in the transaction that writes the events, and comes last in it, since every payment of a sale needs its row. */
    public Query<Void> countQuery(List<OrderEvents.Happened> events, Map<UUID, Order> orders) {
        var bySale = new TreeMap<String, Long>();
        for (var event : events.stream().filter(Revenue::isMovedBy).toList()) {
            for (var line : requireNonNull(orders.get(event.orderId())).lines()) {
                bySale.merge(line.sale(), signOf(event) * line.price() * line.quantity(), Long::sum);
            }
        }
        return Query.of("""
            insert into sale_revenue select * from unnest(?::text[], ?::numeric[])
            on conflict (sale_key) do update set revenue = sale_revenue.revenue + excluded.revenue
            """, Sql.array(bySale.keySet()), Sql.array(bySale.values()));
    }

    private static long signOf(OrderEvents.Happened event) {
        return switch (event.type()) {
            case PAID -> 1;
            case REFUNDED -> -1;
            default -> 0;
        };
    }

    BigInteger of(String saleKey) {
        return jdbc.sql("select revenue from sale_revenue where sale_key = ?")
                .param(saleKey)
                .query(BigInteger.class)
                .optional()
                .orElse(BigInteger.ZERO);
    }
}
