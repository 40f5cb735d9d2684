package dev.stockade.order.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.order.Neighbours;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.inventory.Reservation;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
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
        Reservation missing = newReservation();
        Reservation orphan = newReservation();
        Reservation stale = newReservation();
        neighbours.ledger.putAll(Map.of(missing.id(), missing, stale.id(), Neighbours.paid(stale)));
        orders.store(List.of(orphan.toEntry(), stale.toEntry()));
        assertThat(check.of(List.of(missing.id(), orphan.id(), stale.id())))
                .extracting(Finding::detail)
                .containsExactlyInAnyOrder(
                        "The reservation has no order.",
                        "The order has no reservation.",
                        "The order is PENDING_PAYMENT, but its reservation is PAID.");
    }

    @Test
    void workInFlightIsNoFinding() {
        Reservation reservation = newReservation();
        // Holding the ledger keeps the change from being collected while it is checked.
        neighbours.holdingTheLedger(() -> {
            neighbours.commit(reservation);
            assertThat(orders.byId(List.of(reservation.id()))).isEmpty();
            assertThat(check.of(List.of(reservation.id()))).isEmpty();
        });
    }

    @Test
    void theWatchReportsACorruptedOrderUntilItIsMended() {
        Reservation reservation = newReservation();
        double before = watchedFindings();
        neighbours.ledger.put(reservation.id(), reservation);
        orders.store(List.of(reservation.toEntry()));
        jdbc.sql("update orders set total = total + 1 where id = ?")
                .param(reservation.id())
                .update();
        assertThat(watchedFindings()).isEqualTo(before + 1);

        jdbc.sql("update orders set total = total - 1 where id = ?")
                .param(reservation.id())
                .update();
        assertThat(watchedFindings()).isEqualTo(before);
    }

    private double watchedFindings() {
        watch.auditWritten(Duration.ZERO);
        return meters.get("stockade.audit.findings").gauge().value();
    }
}
