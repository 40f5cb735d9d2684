package dev.stockade.order.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Finding;
import dev.stockade.contracts.Hold;
import dev.stockade.order.FakeServices;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.store.Order;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class OrderCheckTest extends OrderServiceTest {

    @Autowired
    private OrderCheck check;

    @Autowired
    private OrderWatch watch;

    @Autowired
    private MeterRegistry meters;

    @Autowired
    private JdbcClient jdbc;

    @Test
    void findsAMissingOrderAnOrphanAndAStaleOrder() {
        Hold missing = newHold();
        Hold orphan = newHold();
        Hold stale = newHold();
        services.ledger.putAll(Map.of(missing.id(), missing, stale.id(), FakeServices.confirmed(stale, "ch")));
        orders.storeQuery(List.of(Order.of(orphan, null), Order.of(stale, null)))
                .read(jdbc);
        assertThat(check.of(List.of(missing.id(), orphan.id(), stale.id())))
                .extracting(Finding::detail)
                .containsExactlyInAnyOrder(
                        "The hold has no order.",
                        "The order has no hold.",
                        "The order is PENDING_PAYMENT, but its hold makes it PAID.");
    }

    @Test
    void workInFlightIsNoFinding() {
        Hold hold = newHold();
        // Holding the ledger keeps the change from being collected while it is checked.
        services.holdingTheLedger(() -> {
            services.commit(hold);
            assertThat(orders.byId(List.of(hold.id()))).isEmpty();
            assertThat(check.of(List.of(hold.id()))).isEmpty();
        });
    }

    @Test
    void theWatchReportsACorruptedOrderUntilItIsMended() {
        Hold hold = newHold();
        double before = watchedFindings();
        services.ledger.put(hold.id(), hold);
        orders.storeQuery(List.of(Order.of(hold, null))).read(jdbc);
        jdbc.sql("update orders set total = total + 1 where id = ?")
                .param(hold.id())
                .update();
        assertThat(watchedFindings()).isEqualTo(before + 1);

        jdbc.sql("update orders set total = total - 1 where id = ?")
                .param(hold.id())
                .update();
        assertThat(watchedFindings()).isEqualTo(before);
    }

    private double watchedFindings() {
        watch.auditChanges();
        return meters.get("stockade.audit.findings").gauge().value();
    }
}
