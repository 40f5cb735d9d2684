package dev.stockade.order.webhooks;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.support.Digests;
import dev.stockade.support.sql.Outbox;
import dev.stockade.support.sql.Sql;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Each receiver has a place in the events, and a topic in the outbox for those that it has yet to accept. */
@Repository
class Receivers {

    private static final Logger log = LoggerFactory.getLogger(Receivers.class);
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int COLLECTED_AT_ONCE = 500;

    private final JdbcClient jdbc;

    private final OrderEvents events;
    private final FailedDeliveries failures;

    Receivers(JdbcClient jdbc, OrderEvents events, FailedDeliveries failures) {
        this.jdbc = jdbc;

        this.events = events;
        this.failures = failures;
    }

    /** A digest, since an address may hold a secret. */
    static String idOf(URI address) {
        return Digests.hex(address.toString());
    }

    Outbox outboxOf(String receiver) {
        return new Outbox(jdbc, receiver);
    }

    /** Queues events that have happened since the last call. True when more are waiting. */
    @Transactional
    boolean collect(String receiver) {
        var fresh = jdbc.sql("""
                        select last_event_id from webhook_receiver
                        where receiver = ? and last_event_id < last_event_id() for update skip locked
                        """)
                .param(receiver)
                .query(Long.class)
                .optional()
                .map(last -> events.pendingAfter(last, COLLECTED_AT_ONCE))
                .orElseGet(List::of);
        if (!fresh.isEmpty()) {
            outboxOf(receiver)
                    .addQuery(
                            fresh.stream()
                                    .collect(Collectors.toMap(OrderEvents.Pending::key, OrderEvents.Pending::bytes)),
                            Duration.ZERO)
                    .update(jdbc);
            jdbc.sql("update webhook_receiver set last_event_id = ? where receiver = ?")
                    .params(fresh.get(fresh.size() - 1).id(), receiver)
                    .update();
        }
        return fresh.size() == COLLECTED_AT_ONCE;
    }

    /** One address gone and one new is a correction. Any other new one starts from the present. */
    @Transactional
    void reconcile(List<URI> addresses) {
        Sql.allowBulkWork(jdbc, TIME_LIMIT);
        jdbc.sql("lock table webhook_receiver in exclusive mode").update();
        var ids = addresses.stream().map(Receivers::idOf).toList();
        var known = where("true");
        var added = addresses.stream()
                .filter(address -> !known.contains(idOf(address)))
                .toList();
        var gone = retireAllBut(ids);
        if (added.size() == 1 && gone.size() == 1) {
            jdbc.sql("update webhook_receiver set receiver = ? where receiver = ?")
                    .params(idOf(added.get(0)), gone.get(0))
                    .update();
            outboxOf(gone.get(0)).moveTo(idOf(added.get(0)));
            failures.move(gone.get(0), idOf(added.get(0)));
            log.info(
                    "The webhook address at {} takes over the events that waited for the one it replaces",
                    added.get(0).getHost());
        }
        jdbc.sql("""
                        insert into webhook_receiver
                        select receiver, last_event_id() from unnest(?::text[]) receiver
                        on conflict (receiver) do update set gone = false, handed_over = false
                        """).param(Sql.array(ids)).update();
        long kept = unaddressed();
        if (kept > 0) {
            log.error("{} order events wait for webhook addresses that are not in STOCKADE_WEBHOOKS_URLS", kept);
        }
    }

    /** How many events wait for addresses that have gone, or that only inventory-service was ever given. */
    long unaddressed() {
        return where("gone or handed_over").stream()
                        .mapToLong(receiver -> outboxOf(receiver).size())
                        .sum()
                + jdbc.sql(
                                "select coalesce(sum(size), 0) from webhook_receiver join event_batch on first_id > last_event_id where handed_over")
                        .query(Long.class)
                        .single();
    }

    /** Those that have gone with this start; if none has, those that went earlier and left events waiting. */
    private List<String> retireAllBut(List<String> ids) {
        var gone = where(ids.isEmpty() ? "not gone and not handed_over" : "not gone").stream()
                .filter(id -> !ids.contains(id))
                .toList();
        for (String receiver : gone) {
            for (boolean more = true; more; ) {
                more = collect(receiver);
            }
            jdbc.sql("update webhook_receiver set gone = true, handed_over = false where receiver = ?")
                    .param(receiver)
                    .update();
        }
        return !gone.isEmpty()
                ? gone
                : where("gone").stream()
                        .filter(id -> !ids.contains(id) && outboxOf(id).size() > 0)
                        .toList();
    }

    private List<String> where(String condition) {
        return jdbc.sql("select receiver from webhook_receiver where " + condition)
                .query((row, n) -> row.getString(1))
                .list();
    }
}
