package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionPoolsIT {

    private static final RunningShop SHOP = RunningShop.shared();

    private final Operator operator = SHOP.client().operator();
    private final String sku = operator.newProduct(1000);

    @Test
    void readsThatAreStuckInTheDatabaseLeaveConnectionsForCheckoutsAndPayments() throws SQLException {
        Buyer buyer = SHOP.client().newBuyer().once(Duration.ofSeconds(30));
        buyAndPay(buyer);
        var stop = new AtomicBoolean();
        try (var session = SHOP.database().connect();
                var statement = session.createStatement()) {
            session.setAutoCommit(false);
            statement.execute("lock table orders.change_log, inventory.change_log");
            Caller staff = operator.once(Duration.ofSeconds(30)).http();
            var readers = CompletableFuture.runAsync(() -> Crowd.of(60, n -> {
                while (!stop.get()) {
                    staff.get(n % 4 == 0 ? "/api/admin/access-changes" : "/api/admin/catalog-changes");
                }
                return n;
            }));
            await().until(() -> Stream.of("order-service", "inventory-service")
                    .allMatch(service -> SHOP.metric(service, "hikaricp_connections_pending") > 0));

            for (int i = 0; i < 5; i++) {
                buyAndPay(buyer);
            }

            stop.set(true);
            session.rollback();
            readers.join();
        } finally {
            stop.set(true);
        }
    }

    @Test
    void noSessionStaysReadOnlyAfterTheDatabaseHasBeen() throws SQLException {
        Buyer buyer = SHOP.client().newBuyer();
        Buyer impatient = buyer.once(Duration.ofSeconds(30));
        try (var session = SHOP.database().connect();
                var statement = session.createStatement()) {
            statement.execute("alter database stockade set default_transaction_read_only = on");
            statement.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where usename in ('orders', 'inventory')");
            // Enough failures for the pools to have replaced their connections.
            for (int i = 0; i < 5; i++) {
                impatient.buy(sku, 1).expect(503);
            }
            statement.execute("alter database stockade reset default_transaction_read_only");
        }

        buyAndPay(buyer);
        assertThat(Crowd.of(
                        40,
                        n -> operator.once(Duration.ofSeconds(30))
                                .adjust(operator.newProduct(1), 1, "key")
                                .status()))
                .containsOnly(200);
        buyAndPay(impatient);
    }

    private void buyAndPay(Buyer buyer) {
        buyer.pay(buyer.buy(sku, 1).expect(201).get("id").asString()).expect(200);
    }
}
