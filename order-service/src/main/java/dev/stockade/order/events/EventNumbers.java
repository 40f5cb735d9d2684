package dev.stockade.order.events;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Loop;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Numbers events after their commit, one instance at a time, so that ids become visible in their order and no lock is
 * shared by the transactions that write orders.
 */
@Component
class EventNumbers {

    private static final int AT_ONCE = 5000;

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    EventNumbers(JdbcClient jdbc, TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.transaction = transaction;
    }

    @Bean
    Loop eventNumbersLoop() {
        return Loop.draining("event-numbers", Duration.ofMillis(250), this::assign);
    }

    /** True when more are waiting. */
    boolean assign() {
        if (jdbc.sql("select seq from order_event where id is null order by seq limit 1")
                .query(Long.class)
                .optional()
                .isEmpty()) {
            return false;
        }
        return requireNonNull(transaction.execute(status -> {
            jdbc.sql("select pg_advisory_xact_lock(hashtext('event numbers'))").query(row -> {});
            return jdbc.sql("""
                            with next as materialized (
                                select row_id, (select greatest(max(id), clock_id()) from order_event) + row_number() over (order by seq) as id
                                from (select ctid as row_id, seq from order_event where id is null order by seq limit ?) unnumbered
                            )
                            update order_event e set id = next.id from next where e.ctid = next.row_id
                            """).param(AT_ONCE).update() == AT_ONCE;
        }));
    }
}
