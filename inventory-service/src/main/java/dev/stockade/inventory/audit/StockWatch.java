package dev.stockade.inventory.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Finding;
import dev.stockade.support.Inputs;
import dev.stockade.support.Loop;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.ChangedRows;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Audits the products that changed since it last looked, and those it found wrong then. */
@Component
@EnableConfigurationProperties(StockWatch.Settings.class)
class StockWatch {

    @ConfigurationProperties("stockade.audit")
    record Settings(@DefaultValue("30s") Duration interval) {}

    private static final Logger log = LoggerFactory.getLogger(StockWatch.class);
    private static final int PRODUCTS_PER_STEP = 20_000;

    private final StockAudit audit;
    private final ChangedRows products;
    private volatile List<Finding> findings = List.of();
    private ChangeCursor cursor = ChangeCursor.START;

    StockWatch(StockAudit audit, JdbcClient jdbc, MeterRegistry meters) {
        this.audit = audit;
        this.products = new ChangedRows(jdbc, "select key, changed_xid from product", List.of(), "key");
        Gauge.builder("stockade.audit.findings", () -> findings.size())
                .description("Open findings of the continuous audit")
                .register(meters);
    }

    /** Takes at most a fiftieth of one connection's time, however large the products' histories are. */
    @Bean
    Loop stockWatchLoop(Settings settings) {
        return Loop.frugal("stock-audit", settings.interval(), 50, this::auditChanges);
    }

    synchronized void auditChanges() {
        var changed = products.after(cursor, PRODUCTS_PER_STEP, (row, n) -> row.getString("key"));
        var keys = new HashSet<>(changed.rows());
        findings.forEach(finding -> keys.add(Inputs.keyOf(requireNonNull(finding.sku()))));
        findings = keys.isEmpty() ? List.of() : audit.ofProducts(keys);
        findings.forEach(finding -> log.error("Audit finding: {}", finding));
        cursor = changed.next();
    }
}
