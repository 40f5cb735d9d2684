package dev.stockade.order.shop;

import dev.stockade.support.Refusal;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Spaces calls to another system evenly, over all instances together. */
public record Pace(JdbcClient jdbc, String name, int perSecond) {
    /** Waits until the caller may make this many calls. The wait is bounded by the few threads that can be here. */
    public void await(int calls) {
        long micros = calls * 1_000_000L / perSecond;
        long wait = jdbc.sql("""
                        insert into bookmark as b values (:name, clock_id() + :micros)
                        on conflict (name) do update set position = greatest(b.position, clock_id()) + :micros
                        returning position - :micros - clock_id()
                        """)
                .param("name", name)
                .param("micros", micros)
                .query(Long.class)
                .single();
        try {
            TimeUnit.MICROSECONDS.sleep(wait);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.UNAVAILABLE.raise();
        }
    }
}
