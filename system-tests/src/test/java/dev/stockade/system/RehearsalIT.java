package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RehearsalIT {

    private static final int CHECKOUTS = 300;

    @Test
    void aNewShopWarmsItselfAndLeavesNoTraceInTheSale() throws SQLException {
        // The gateway's share falls short for each order-service, so they have to rehearse too.
        try (var shop = RunningShop.builder()
                .instances(2)
                .javaOptions("-Dstockade.rehearsal-checkouts=" + CHECKOUTS)
                .start()) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(500))
                    .until(shop::hasRehearsed);

            assertThat(shop.metric(
                            "order-service", "http_server_requests_seconds_count.*status=\"404\",uri=\"/api/orders\""))
                    .as("checkouts that the ledger refused")
                    .isGreaterThan(1.5 * CHECKOUTS);
            assertThat(shop.metric("order-service", "stockade_(orders_|checkout_seconds_count)"))
                    .isZero();
            assertThat(shop.metric("inventory-service", "distributed_lock_wait_seconds_count"))
                    .isZero();
            try (var database = shop.database().connect();
                    var rows = database.createStatement()
                            .executeQuery("select from inventory.hold union all select from orders.orders")) {
                assertThat(rows.next()).isFalse();
            }
        }
    }
}
