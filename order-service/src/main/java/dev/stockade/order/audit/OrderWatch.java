package dev.stockade.order.audit;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.book.Orders;
import dev.stockade.web.Loop;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Audits each order soon after it is written, and again those that it found wrong. In a rush it falls behind. */
@Component
class OrderWatch {

    private static final Logger log = LoggerFactory.getLogger(OrderWatch.class);
    /** Longer than any statement may run. */
    private static final Duration SETTLING = Duration.ofSeconds(12);

    private static final Duration LOOK_BACK_AT_START = Duration.ofMinutes(10);
    private static final int ORDERS_PER_STEP = 500;

    private final Orders orders;
    private final OrderCheck check;
    private volatile List<Finding> findings = List.of();
    private Orders.Written last =
            new Orders.Written(new UUID(0, 0), Instant.now().minus(LOOK_BACK_AT_START));

    OrderWatch(Orders orders, OrderCheck check, MeterRegistry meters) {
        this.orders = orders;
        this.check = check;
        Gauge.builder("stockade.audit.findings", () -> findings.size())
                .description("Open findings of the continuous audit")
                .register(meters);
    }

    @Bean
    Loop orderWatchLoop() {
        return Loop.frugal("order-audit", Duration.ofSeconds(1), 50, () -> auditWritten(SETTLING));
    }

    synchronized void auditWritten(Duration settling) {
        var written = orders.writtenAfter(last, settling, ORDERS_PER_STEP);
        var ids = new HashSet<UUID>();
        written.forEach(each -> ids.add(each.id()));
        findings.forEach(finding -> ids.add(requireNonNull(finding.orderId())));
        var found = check.of(ids).stream().limit(Finding.MAX_REPORTED).toList();
        found.stream().filter(each -> !findings.contains(each)).forEach(each -> log.error("Audit finding: {}", each));
        findings = found;
        if (!written.isEmpty()) {
            last = written.get(written.size() - 1);
        }
    }
}
