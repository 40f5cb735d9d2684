package dev.stockade.inventory.deletion;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.Inputs;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class ClosedSalesTest {

    private final String sale = newSale(Map.of());
    private final String key = Inputs.keyOf(sale);
    private final String sku = newProduct(5, sale);

    @BeforeEach
    void aSaleThatIsClosedByADateLongPast() {
        order("buyer", sku, 1);
        sql(
                "insert into place (sale_key, buyer_id, product_key, quantity, rank, state) select ?, n, ?, 1, n, 'MISSED' from generate_series(1, 5001) n",
                key,
                Inputs.keyOf(sku));
        sql("insert into presale_code (sale_key, key, code, uses, used) values (?, 'c', 'C', 1, 1)", key);
        sql("insert into member values ('buyer', ?, 'c')", key);
        ok("PATCH", "/api/admin/sales/" + sale, Map.of("closesAt", "2020-01-01T00:00:00Z"));
        assertThat(rowsAfterPruning()).isEqualTo(5003);
    }

    @Test
    void placesCodesAndMembersGoThirtyDaysAfterTheCloseAndStockStays() {
        pass("29 days");
        assertThat(rowsAfterPruning()).isEqualTo(5003);

        pass("2 days");
        assertThat(rowsAfterPruning()).isZero();
        assertThat(stockOf(sku)).containsExactly(4, 1, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2021-01-01T00:00:00Z", "2200-01-01T00:00:00Z"})
    void anEditStartsTheTimeAgain(String closesAt) {
        ok("PATCH", "/api/admin/sales/" + sale, Map.of("closesAt", closesAt));
        sql(
                "update closed_sale c set since = since - interval '31 days' from sale s where sale_key = ? and key = sale_key and s.edit_version <> c.edit_version",
                key);

        assertThat(rowsAfterPruning()).isEqualTo(5003);
    }

    private void pass(String time) {
        sql("update closed_sale set since = since - ?::interval where sale_key = ?", time, key);
    }

    private int rowsAfterPruning() {
        for (boolean more = true; more; ) {
            more = bean(ClosedSales.class).prune();
        }
        return Stream.of("place", "member", "presale_code")
                .mapToInt(table -> bean(JdbcClient.class)
                        .sql("select count(*) from " + table + " where sale_key = ?")
                        .param(key)
                        .query(Integer.class)
                        .single())
                .sum();
    }
}
