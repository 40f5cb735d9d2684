package dev.stockade.order.report;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Order;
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

    /** Belongs in the transaction that writes the events, and comes last in it, since every payment of a sale needs its row. */
    public void count(List<OrderEvents.Happened> events, Map<UUID, Order> orders) {
        var bySale = new TreeMap<String, Long>();
        for (var event : events) {
            long sign = switch (event.type()) {
                case PAID -> 1;
                case REFUNDED -> -1;
                default -> 0;
            };
            if (sign != 0) {
                requireNonNull(orders.get(event.orderId()))
                        .lines()
                        .forEach(line -> bySale.merge(line.sale(), sign * line.price() * line.quantity(), Long::sum));
            }
        }
        if (!bySale.isEmpty()) {
            jdbc.sql("""
                            insert into sale_revenue select * from unnest(?::text[], ?::numeric[])
                            on conflict (sale_key) do update set revenue = sale_revenue.revenue + excluded.revenue
                            """)
                    .param(Sql.array(bySale.keySet()))
                    .param(Sql.array(bySale.values()))
                    .update();
        }
    }

    BigInteger of(String saleKey) {
        return jdbc.sql("select revenue from sale_revenue where sale_key = ?")
                .param(saleKey)
                .query(BigInteger.class)
                .optional()
                .orElse(BigInteger.ZERO);
    }
}
