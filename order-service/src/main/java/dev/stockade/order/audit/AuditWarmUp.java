package dev.stockade.order.audit;

import dev.stockade.support.Trace;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Gives the continuous audit its share of a dry run. Its first call would otherwise come a second into the first sale,
 * and make the JIT discard the HTTP and JSON code that checkouts use too.
 */
@Component
public class AuditWarmUp {
    private static final int ORDERS = 100;

    private final JdbcClient jdbc;
    private final OrderCheck check;

    AuditWarmUp(JdbcClient jdbc, OrderCheck check) {
        this.jdbc = jdbc;
        this.check = check;
    }

    /** Both services must have their tables for a dry run. */
    public void step() {
        Trace.inDryRun(() -> check.of(jdbc.sql("select id from orders limit ?")
                .param(ORDERS)
                .query((row, n) -> row.getObject(1, UUID.class))
                .list()));
    }
}
