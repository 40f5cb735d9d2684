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
record EventNumbers(JdbcClient jdbc, TransactionTemplate transaction) {

    private static final int AT_ONCE = 1000;

    @Bean
    Loop eventNumbersLoop() {
        return Loop.draining("event-numbers", Duration.ofMillis(250), this::assign);
    }

    /** True when more are waiting. */
    boolean assign() {
        if (jdbc.sql("select batch from event_batch where first_id is null order by batch limit 1")
                .query(Long.class)
                .optional()
                .isEmpty()) {
            return false;
        }
        return requireNonNull(transaction.execute(status -> {
            jdbc.sql("select pg_advisory_xact_lock(hashtext('event numbers'))").query(row -> {});
            return jdbc.sql("""
                            with next as materialized (
                                select row_id, (select greatest(last_event_id() + 1, clock_id()))
                                               + sum(size) over (order by batch) - size as first_id
                                from (select ctid as row_id, * from event_batch where first_id is null order by batch limit ?) b
                            )
                            update event_batch b set first_id = next.first_id from next where b.ctid = next.row_id
                            """).param(AT_ONCE).update() == AT_ONCE;
        }));
    }
}
