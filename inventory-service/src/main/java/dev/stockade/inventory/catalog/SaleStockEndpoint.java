package dev.stockade.inventory.catalog;

import dev.stockade.contracts.SaleStock;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Read;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SaleStockEndpoint {

    private final ShopCurrency currency;
    private final JdbcClient jdbc;

    SaleStockEndpoint(ShopCurrency currency, JdbcClient jdbc) {
        this.currency = currency;
        this.jdbc = jdbc;
    }

    /** Empty if there is no such sale. */
    @Read
    @GetMapping("/internal/sale-stock")
    List<SaleStock> read(@RequestParam String sale) {
        return jdbc.sql("""
                        select (select sum(total - held - sold) from product where sale_key = sale.key), taken.*
                        from sale, lateral (select sum(held), sum(sold) from sale_product where sale_key = sale.key) taken
                        where key = ?
                        """)
                .param(Inputs.keyOf(sale))
                .query((row, n) -> new SaleStock(row.getLong(1), row.getLong(2), row.getLong(3), currency.code()))
                .list();
    }
}
