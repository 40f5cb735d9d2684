package dev.stockade.order.checkout;

import dev.stockade.order.clients.InventoryClient;
import dev.stockade.support.sql.DatabaseClock;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Passes a gateway's heartbeat on, by which the waiting rooms know that buyers can order. */
@RestController
record HeartbeatEndpoint(InventoryClient inventory, DatabaseClock clock) {

    /** Answers with the database's time, which also shows that this service can reach it. */
    @PostMapping("/internal/heartbeats")
    long beat() {
        long now = clock.read();
        inventory.heartbeat();
        return now;
    }
}
