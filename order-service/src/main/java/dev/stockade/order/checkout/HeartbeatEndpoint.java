package dev.stockade.order.checkout;

import dev.stockade.order.clients.InventoryClient;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Passes a gateway's heartbeat on, by which the waiting rooms know that buyers can order. */
@RestController
record HeartbeatEndpoint(InventoryClient inventory, JdbcClient jdbc) {

    @PostMapping("/internal/heartbeats")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void beat() {
        // A checkout needs this service's database too.
        jdbc.sql("select 1").query().singleValue();
        inventory.heartbeat();
    }
}
