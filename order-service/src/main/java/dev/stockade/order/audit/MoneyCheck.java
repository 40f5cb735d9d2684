package dev.stockade.order.audit;

import dev.stockade.contracts.Finding;
import dev.stockade.order.report.Revenue;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Checks the money against the orders. Each check is one statement, so it sees no transaction half done. */
@Component
@Transactional(readOnly = true)
class MoneyCheck {

    private static final Duration TIME_LIMIT = Duration.ofSeconds(50);

    private final JdbcClient jdbc;

    MoneyCheck(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    List<Finding> revenue() {
        return find("revenue", """
                with paid as (
                    select sale_key, product_key, sum(amount) as revenue from orders, lateral EARNINGS earning
                    where status = 'PAID' group by 1, 2
                )
                select format('Sale %s shows a revenue of %s from %s, but its paid orders add up to %s.',
                              sale_key, coalesce(s.revenue, 0), product_key, coalesce(p.revenue, 0))
                from sale_revenue s full join paid p using (sale_key, product_key)
                where coalesce(s.revenue, 0) <> coalesce(p.revenue, 0)
                """.replace("EARNINGS", Revenue.EARNINGS));
    }

    /** What release 0.1 allowed and a unique index now prevents. It cannot be undone, so it fails no audit. */
    List<Finding> sharedReferences() {
        return find("payment-reference", """
                select format('The paid orders %s have one payment reference, %s.',
                              array_to_string((array_agg(id order by paid_at))[1:10], ', '), payment_reference)
                from orders where status = 'PAID' and total > 0 group by payment_reference having count(*) > 1
                """);
    }

    private List<Finding> find(String check, String sql) {
        Sql.allowBulkWork(jdbc, TIME_LIMIT);
        return jdbc.sql(sql + "limit " + Finding.MAX_REPORTED)
                .query((row, n) -> new Finding(check, null, null, row.getString(1)))
                .list();
    }
}
