package dev.stockade.inventory.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.web.Inputs;
import dev.stockade.web.Loop;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Audits the products that changed since it last looked, and those it found wrong then. */
@Component
class StockWatch {

    private static final Logger log = LoggerFactory.getLogger(StockWatch.class);
    private static final String HORIZON = "select pg_snapshot_xmin(pg_current_snapshot())::text";

    private final StockAudit audit;
    private final JdbcClient jdbc;
    private volatile List<StockAudit.Finding> findings = List.of();
    /** Every transaction older than this has been audited. */
    private String horizon = "0";

    StockWatch(StockAudit audit, JdbcClient jdbc, MeterRegistry meters) {
        this.audit = audit;
        this.jdbc = jdbc;
        Gauge.builder("stockade.audit.findings", () -> findings.size())
                .description("Open findings of the continuous audit")
                .register(meters);
    }

    /** Takes at most a fiftieth of one connection's time, however large the products' histories are. */
    @Bean
    Loop stockWatchLoop(@Value("${stockade.audit.interval:30s}") Duration interval) {
        return Loop.frugal("stock-audit", interval, 50, this::auditChanges);
    }

    synchronized void auditChanges() {
        String next = jdbc.sql(HORIZON).query(String.class).single();
        var keys = new HashSet<>(jdbc.sql("select key from product where changed_xid >= ?::xid8")
                .param(horizon)
                .query((row, n) -> row.getString(1))
                .list());
        findings.forEach(finding -> keys.add(Inputs.keyOf(requireNonNull(finding.sku()))));
        findings = keys.isEmpty() ? List.of() : audit.ofProducts(keys);
        findings.forEach(finding -> log.error("Audit finding: {}", finding));
        horizon = next;
    }
}
