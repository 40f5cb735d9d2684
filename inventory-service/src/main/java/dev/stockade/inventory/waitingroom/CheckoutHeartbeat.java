package dev.stockade.inventory.waitingroom;

import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.sql.Sql;
import java.time.Instant;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/**
 * A heartbeat travels as a checkout does, from a gateway through order-service to a commit here. So silence means that
 * nobody could order, whichever part was away, and the waiting rooms treat it as a pause.
 */
@RestController
record CheckoutHeartbeat(Products products, Turns turns, Transactions transactions, JdbcClient jdbc) {

    @PostMapping("/internal/heartbeats")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void beat() {
        transactions.run(() -> {
            Instant last = jdbc.sql("select checkout_seen_at from shop where only_row for update")
                    .query((row, n) -> Sql.instant(row, "checkout_seen_at"))
                    .single();
            Instant now = jdbc.sql(
                            "update shop set checkout_seen_at = clock_timestamp() where only_row returning checkout_seen_at")
                    .query((row, n) -> Sql.instant(row, "checkout_seen_at"))
                    .single();
            if (now.isAfter(last.plus(Sale.LONGEST_SILENCE))) {
                products.lock(turns.productsWithTurns());
                turns.restartOpenAt(last);
            }
            return now;
        });
    }
}
