package dev.stockade.order.webhooks;

import dev.stockade.order.events.OrderEvent;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Outbox;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The events that a receiver has been sent and has not accepted. One that was given up is kept for 30 days, to be sent again. */
@Repository
record FailedDeliveries(JdbcClient jdbc) {

    /** With no {@code nextAttemptAt}, it has been given up. */
    record Entry(
            long eventId,
            String receiver,
            UUID orderId,
            String type,
            int attempts,
            String failure,
            Instant at,
            @Nullable Instant nextAttemptAt) {}

    record Tally(long failing, long givenUp) {}

    private static final Duration KEPT_FOR = Duration.ofDays(30);
    private static final int AT_ONCE = 10_000;
    private static final String NEXT_ATTEMPT = "(select due_at from outbox where key = f.key and topic = f.receiver)";

    /** Comes before the outbox is told, so that no event is given up without an entry. */
    void record(String receiver, Map<OrderEvent, String> failed, List<OrderEvent> delivered) {
        if (!failed.isEmpty()) {
            new Columns<>(failed.keySet())
                    .add("event_id", "bigint", OrderEvent::id)
                    .add("receiver", "text", event -> receiver)
                    .add("key", "text", OrderEvent::key)
                    .add("order_id", "uuid", OrderEvent::orderId)
                    .add("type", "text", OrderEvent::type)
                    .add("failure", "text", failed::get)
                    .in("""
                            insert into webhook_failure as f (%1$s, attempts) select *, 1 from %2$s on conflict (event_id, receiver)
                            do update set attempts = f.attempts + 1, failure = excluded.failure, at = excluded.at
                            """)
                    .update(jdbc);
        }
        if (!delivered.isEmpty()) {
            jdbc.sql("delete from webhook_failure where event_id = any(?::bigint[]) and receiver = ?")
                    .param(Sql.column(delivered, OrderEvent::id))
                    .param(receiver)
                    .update();
        }
    }

    void move(String receiver, String to) {
        jdbc.sql("""
                with moved as (delete from webhook_failure where receiver = ? returning *)
                insert into webhook_failure select event_id, ?, key, order_id, type, attempts, failure, at from moved
                on conflict do nothing
                """).params(receiver, to).update();
    }

    Tally tally(String receiver) {
        return jdbc.sql("select count(next) as failing, count(*) - count(next) as given_up from (select " + NEXT_ATTEMPT
                        + " as next from webhook_failure f where receiver = ? offset 0) failures")
                .param(receiver)
                .query(Tally.class)
                .single();
    }

    /** The newest event first. */
    Page<Entry> list(List<String> receivers, Paging paging) {
        var before = paging.after(text ->
                        Map.entry(Long.valueOf(text.split(" ", 2)[0]), Inputs.id("cursor", text.split(" ", 2)[1])))
                .orElse(Map.entry(Long.MAX_VALUE, ""));
        var entries = jdbc.sql(
                        "select *, " + NEXT_ATTEMPT
                                + " as next_attempt_at from webhook_failure f where (event_id, receiver) < (?, ?) and receiver = any(?::text[]) order by event_id desc, receiver desc limit ?")
                .params(before.getKey(), before.getValue())
                .param(Sql.array(receivers))
                .param(paging.rowsToFetch())
                .query(Entry.class)
                .list();
        return paging.pageOf(entries, last -> last.eventId() + " " + last.receiver());
    }

    /** One event or, of all, the 10,000 that would otherwise wait longest. Returns how many. */
    int sendAgain(String receiver, @Nullable Long eventId) {
        var chosen = jdbc.sql(
                        "select key, (select bytes from orders where id = order_id) from webhook_failure f where receiver = :receiver"
                                + (eventId == null ? "" : " and event_id = :event") + " order by " + NEXT_ATTEMPT
                                + " desc nulls first limit :most")
                .param("receiver", receiver)
                .param("event", eventId)
                .param("most", AT_ONCE)
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getInt(2)));
        new Outbox(jdbc, receiver).addAfresh(chosen);
        return chosen.size();
    }

    /** True when there may be more. */
    boolean forgetOld() {
        return jdbc.sql(
                                "delete from webhook_failure where ctid = any(array(select ctid from webhook_failure f where at < now() - ?::interval and "
                                        + NEXT_ATTEMPT + " is null limit ?))")
                        .params(KEPT_FOR.toString(), AT_ONCE)
                        .update()
                == AT_ONCE;
    }
}
