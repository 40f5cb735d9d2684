package dev.stockade.support.sql;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Work that must be done at least once. A row is added in the transaction that makes it necessary, offered again and
 * again, and deleted when it is done. Any number of instances may work on one topic of the table {@code outbox}.
 */
public final class Outbox {

    /** "attempts >= 0" holds for every row. It keeps the index by due time to the queries that mean to read a topic. */
    private static final String IN_TOPIC = "topic = :topic and attempts >= 0";

    private final JdbcClient jdbc;
    private final String topic;

    public Outbox(JdbcClient jdbc, String topic) {
        this.jdbc = jdbc;
        this.topic = topic;
    }

    /** Each key comes with the bytes that its work will load. In order, so that two transactions never wait for each other. */
    public Query<Void> addQuery(Map<String, Integer> bytesByKey, Duration delay) {
        return Query.of("""
            insert into outbox (topic, due_at, key, bytes)
            select ?, clock_timestamp() + ?::interval, * from unnest(?::text[], ?::int[]) added (key, bytes)
            order by key collate "C" on conflict do nothing
            """, topic, delay.toString(), Sql.array(bytesByKey.keySet()), Sql.array(bytesByKey.values()));
    }

    /** Due at once and from their first attempt, whether or not they are still here. */
    public void addAfresh(Map<String, Integer> bytesByKey) {
        addQuery(bytesByKey, Duration.ZERO).update(jdbc);
        on(
                        bytesByKey.keySet(),
                        "update outbox set attempts = 0, due_at = now() where key = any(:keys::text[]) and topic = :topic")
                .update();
    }

    /** Takes due keys, each with the number of this attempt. They are due again after {@code lease}. */
    public Map<String, Integer> claim(int most, Duration lease) {
        String due = "select ctid as row_id, due_at, bytes from outbox where " + IN_TOPIC
                + " and due_at <= statement_timestamp() order by due_at limit :most for update skip locked";
        return on(List.of(), """
                        update outbox set attempts = attempts + 1, due_at = now() + :lease::interval
                        where ctid = any(array(select row_id from (%s) due)) returning key, attempts
                        """.formatted(ByteLimit.BATCH.around(due, "bytes", "due_at")))
                .param("most", most)
                .param("lease", lease.toString())
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getInt(2)));
    }

    /** Skips rows in use, and so never waits: one that stays is offered again. */
    public void remove(Collection<String> keys) {
        if (!keys.isEmpty()) {
            on(keys, """
                            delete from outbox where ctid = any(array(
                                select ctid from outbox where key = any(:keys::text[]) and topic = :topic for update skip locked))
                            """).update();
        }
    }

    /** The first of {@code waits} follows the first attempt, and so on. */
    public void retryLater(Collection<String> keys, List<Duration> waits) {
        on(keys, """
                        update outbox set due_at = coalesce(now() + (:waits::interval[])[attempts], due_at)
                        where key = any(:keys::text[]) and topic = :topic
                        """).param("waits", Sql.array(waits)).update();
    }

    public Set<String> waitingAmong(Collection<String> keys) {
        return on(keys, "select key from outbox where key = any(:keys::text[]) and topic = :topic")
                .query((row, n) -> row.getString(1))
                .set();
    }

    public long size() {
        return on(List.of(), "select count(*) from outbox where " + IN_TOPIC)
                .query(Long.class)
                .single();
    }

    /** Everything starts again there, from its first attempt. */
    public void moveTo(String other) {
        on(List.of(), "update outbox set topic = :other, attempts = 0, due_at = now() where " + IN_TOPIC)
                .param("other", other)
                .update();
    }

    private JdbcClient.StatementSpec on(Collection<String> keys, String sql) {
        return jdbc.sql(sql).param("topic", topic).param("keys", Sql.array(keys));
    }
}
