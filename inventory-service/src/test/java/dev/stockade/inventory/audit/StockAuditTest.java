package dev.stockade.inventory.audit;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class StockAuditTest {

    private final String sku = newProduct(5);
    private final String buyer = unique("buyer");
    private final String order = order(buyer, sku, 2);

    @Test
    void findsAProductWhoseFiguresWereCorruptedUntilTheyAreMended() {
        sql("update product set held = 1 where sku = ?", sku);
        assertThat(findingsOf(sku)).containsExactlyInAnyOrder("movements", "reservations");
        assertThat(watchedFindings()).isEqualTo(2);
        assertThat(watchedFindings()).isEqualTo(2);

        sql("update product set held = 2 where sku = ?", sku);
        assertThat(watchedFindings()).isZero();
    }

    @Test
    void findsACorruptedHoldAndTheBuyersCountThatDisagreesWithIt() {
        sql("update hold set status = 'RELEASED' where id = ?::uuid", order);
        assertThat(findingsOf(sku)).containsExactly("reservations");
        assertThat(wholeShop()).containsExactlyInAnyOrder("reservations", "buyer-units");

        sql("update hold set status = 'HELD' where id = ?::uuid", order);
        assertThat(wholeShop()).isEmpty();
    }

    private static List<String> wholeShop() {
        return column(ok("GET", "/internal/audit/findings", null), "check");
    }

    private static double watchedFindings() {
        bean(StockWatch.class).auditChanges();
        return bean(MeterRegistry.class).get("stockade.audit.findings").gauge().value();
    }
}
