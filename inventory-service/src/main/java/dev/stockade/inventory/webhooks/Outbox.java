package dev.stockade.inventory.webhooks;

import dev.stockade.web.sql.Sql;
import java.net.URI;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The events that one receiver has yet to accept. Any number of instances may work on it at once. */
final class Outbox {

    /** The waits after each failed attempt: 15 attempts in about 28 hours. */
    static final List<Duration> RETRY_WAITS = Stream.of(
                    1, 2, 4, 8, 15, 30, 60, 120, 300, 1_800, 7_200, 18_000, 36_000, 36_000)
            .map(seconds -> Duration.ofSeconds(seconds))
            .toList();

    /** Longer than an attempt may take. If its instance dies, the event is sent again after this. */
    private static final Duration LEASE = Duration.ofSeconds(15);

    private final JdbcClient jdbc;
    private final String receiver;

    Outbox(JdbcClient jdbc, URI address) {
        this.jdbc = jdbc;
        this.receiver = Receivers.idOf(address);
    }

    /** Queues events that have happened since the last call. Returns how many. */
    int collect(int most) {
        return jdbc.sql("""
                with reader as (
                    select last_event_id from webhook_receiver where receiver = :receiver
                      and last_event_id < (select max(id) from order_event) for update skip locked
                ), fresh as (
                    select id from order_event where id > (select last_event_id from reader) order by id limit :most
                ), moved as (
                    update webhook_receiver set last_event_id = (select max(id) from fresh)
                    where receiver = :receiver and exists (select from fresh)
                )
                insert into webhook_delivery (receiver, event_id) select :receiver, id from fresh
                """).param("receiver", receiver).param("most", most).update();
    }

    /** Takes due events for one attempt each. Returns each event's id with the number of this attempt. */
    Map<Long, Integer> claim(int most) {
        var attempts = new HashMap<Long, Integer>();
        jdbc.sql("""
                update webhook_delivery set attempts = attempts + 1, due_at = now() + :lease * interval '1 second'
                where receiver = :receiver and event_id = any(array(
                    select event_id from webhook_delivery where receiver = :receiver and due_at <= now()
                    order by due_at, event_id limit :most for update skip locked))
                returning event_id, attempts
                """)
                .param("receiver", receiver)
                .param("lease", LEASE.toSeconds())
                .param("most", most)
                .query((ResultSet row) -> {
                    attempts.put(row.getLong(1), row.getInt(2));
                });
        return attempts;
    }

    void remove(Collection<Long> eventIds) {
        jdbc.sql("delete from webhook_delivery where receiver = ? and event_id = any(?::bigint[])")
                .param(receiver)
                .param(Sql.array(eventIds))
                .update();
    }

    void retryLater(Collection<Long> eventIds) {
        jdbc.sql("""
                update webhook_delivery set due_at = now() + (?::int[])[attempts] * interval '1 second'
                where receiver = ? and event_id = any(?::bigint[]) and attempts <= ?
                """)
                .param(Sql.column(RETRY_WAITS, Duration::toSeconds))
                .param(receiver)
                .param(Sql.array(eventIds))
                .param(RETRY_WAITS.size())
                .update();
    }

    long pending() {
        return jdbc.sql("select count(*) from webhook_delivery where receiver = ?")
                .param(receiver)
                .query(Long.class)
                .single();
    }
}
