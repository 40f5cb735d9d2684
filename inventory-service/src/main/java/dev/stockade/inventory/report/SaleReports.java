package dev.stockade.inventory.report;

import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.web.Inputs;
import java.math.BigInteger;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** How a sale is going: what its own orders and turns have taken, and what is left of the products in it now. */
@RestController
class SaleReports {

    record Report(
            long total,
            long available,
            long held,
            long sold,
            BigInteger revenue,
            String currency,
            int bucketSeconds,
            List<OrderTimelines.Bucket> orders) {}

    private final Sales sales;
    private final OrderTimelines timelines;
    private final ShopCurrency currency;
    private final JdbcClient jdbc;

    SaleReports(Sales sales, OrderTimelines timelines, ShopCurrency currency, JdbcClient jdbc) {
        this.sales = sales;
        this.timelines = timelines;
        this.currency = currency;
        this.jdbc = jdbc;
    }

    @GetMapping("/api/admin/sales/{id}/report")
    Report report(@PathVariable String id) {
        String saleKey = sales.get(Inputs.id("id", id)).key();
        var orders = timelines.of(saleKey);
        return jdbc.sql("""
                select available + held + sold as total, *
                        from (select coalesce(sum(total - held - sold), 0) as available from product where sale_key = :sale) p,
                             (select coalesce(sum(held), 0) as held, coalesce(sum(sold), 0) as sold,
                                     coalesce(sum(revenue), 0) as revenue
                              from sale_product where sale_key = :sale) s
                """)
                .param("sale", saleKey)
                .query((row, n) -> new Report(
                        row.getLong("total"),
                        row.getLong("available"),
                        row.getLong("held"),
                        row.getLong("sold"),
                        row.getBigDecimal("revenue").toBigInteger(),
                        currency.code(),
                        OrderTimelines.BUCKET_SECONDS,
                        orders))
                .single();
    }
}
