package dev.stockade.order.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Finding;
import dev.stockade.support.Loop;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.ChangedRows;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Audits each order soon after it is written, and again those that it found wrong. In a rush it falls behind. */
@Component
class OrderWatch {

    private static final Logger log = LoggerFactory.getLogger(OrderWatch.class);

    private static final int ORDERS_PER_STEP = 500;

    private final ChangedRows orders;
    private final OrderCheck check;
    private volatile List<Finding> findings = List.of();
    private @Nullable ChangeCursor cursor;

    OrderWatch(JdbcClient jdbc, OrderCheck check, MeterRegistry meters) {
        this.orders = new ChangedRows(jdbc, "select id, id::text as key, changed_xid from orders", List.of(), "key");
        this.check = check;
        Gauge.builder("stockade.audit.findings", () -> findings.size())
                .description("Open findings of the continuous audit")
                .register(meters);
    }

    @Bean
    Loop orderWatchLoop() {
        return Loop.frugal("order-audit", Duration.ofSeconds(1), 50, this::auditChanges);
    }

    synchronized void auditChanges() {
        var changed = orders.after(
                cursor == null ? orders.now() : cursor, ORDERS_PER_STEP, (row, n) -> row.getObject(1, UUID.class));
        var ids = new HashSet<>(changed.rows());
        findings.forEach(finding -> ids.add(requireNonNull(finding.orderId())));
        var found = check.of(ids).stream().limit(Finding.MAX_REPORTED).toList();
        found.stream().filter(each -> !findings.contains(each)).forEach(each -> log.error("Audit finding: {}", each));
        findings = found;
        cursor = changed.next();
    }
}
