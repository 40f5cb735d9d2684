package dev.stockade.order.mail;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The mail that waits, and for 30 days what has become of the rest. A sandbox with no mail server only keeps it. */
@Repository
@EnableConfigurationProperties(MailSettings.class)
public class MailQueue {
    enum State {
        WAITING,
        SENT,
        REFUSED,
        OUTDATED
    }

    record Entry(
            long id,
            State state,
            Letter.Kind kind,
            String to,
            Instant at,
            int attempts,
            @Nullable String failure,
            @JsonIgnore Mail mail) {}

    private static final Duration KEPT_FOR = Duration.ofDays(30);

    /** For mail that the server keeps putting off. While the server itself is away, mail waits for as long as that takes. */
    private static final int MAX_ATTEMPTS = 100;

    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final boolean hasServer;
    private final boolean sandbox;

    MailQueue(JdbcClient jdbc, JsonMapper json, MailSettings settings, ProcessSettings process) {
        this.jdbc = jdbc;
        this.json = json;
        this.hasServer = settings.url() != null;
        this.sandbox = process.sandbox();
    }

    public boolean isOn() {
        return hasServer || sandbox;
    }

    public void add(List<Mail> mails) {
        if (mails.isEmpty()) {
            return;
        }
        new Columns<>(mails)
                .add("key", "text", Mail::key)
                .add("buyer_id", "text", Mail::buyerId)
                .add("recipient", "text", Mail::recipient)
                .add("language", "text", Mail::language)
                .add("kind", "text", mail -> mail.letter().kind())
                .add("urgent", "boolean", mail -> mail.letter().kind().isUrgent())
                .add("letter", "jsonb", mail -> json.writeValueAsString(mail.letter()))
                .add("state", "text", mail -> hasServer ? State.WAITING : State.SENT)
                .add("useful_until", "timestamptz", Mail::usefulUntil)
                .in("insert into mail (%1$s) select * from %2$s on conflict (key) do nothing")
                .update(jdbc);
    }

    /** Codes and turns first. They are due again after {@code lease}. */
    List<Entry> claim(int most, Duration lease) {
        return jdbc.sql("""
                        with claimed as (
                            update mail set due_at = now() + ?::interval, state = case when useful_until < now() then 'OUTDATED' else state end
                            where id = any(array(select id from mail where state = 'WAITING' and due_at <= now()
                                                 order by urgent desc, due_at limit ? for update skip locked))
                            returning *
                        )
                        select * from claimed order by urgent desc, id
                        """).params(lease.toString(), most).query(this::read).list();
    }

    void markSent(List<Entry> sent) {
        jdbc.sql("update mail set state = 'SENT', attempts = attempts + 1, failure = null where id = any(?::bigint[])")
                .param(Sql.column(sent, Entry::id))
                .update();
    }

    /** Unless it is {@code forGood}, it is tried again after one more minute each time, up to an hour. */
    void markRefused(Entry entry, String failure, boolean forGood) {
        jdbc.sql("""
                        update mail set state = ?, failure = ?, attempts = attempts + 1, due_at = now() + least(attempts + 1, 60) * interval '1 minute'
                        where id = ?
                        """)
                .params(
                        (forGood || entry.attempts() >= MAX_ATTEMPTS ? State.REFUSED : State.WAITING).name(),
                        failure,
                        entry.id())
                .update();
    }

    /** It keeps its place at the front. */
    void putBack(Entry entry, String failure) {
        jdbc.sql("update mail set failure = ?, due_at = at where id = ?")
                .params(failure, entry.id())
                .update();
    }

    int retryRefused() {
        return jdbc.sql("update mail set state = 'WAITING', attempts = 0, due_at = now() where state = 'REFUSED'")
                .update();
    }

    /** Newest first. */
    Page<Entry> list(@Nullable State state, @Nullable String recipient, Paging paging) {
        String filter = (state == null ? "" : " and state = :state")
                + (recipient == null ? "" : " and lower(recipient collate \"C\") = lower(:to collate \"C\")");
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from mail where id < :id" + filter + " order by id desc limit :rows",
                        "octet_length(letter::text)",
                        "id desc"))
                .param("state", Objects.toString(state, null))
                .param("to", recipient)
                .param("id", paging.after(Long::valueOf).orElse(Long.MAX_VALUE))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(query, this::read, paging, last -> Long.toString(last.id()));
    }

    /** In seconds, of the mail that has been due for longest. */
    double lag() {
        return jdbc.sql(
                        "select greatest(extract(epoch from now() - min(at)), 0) from mail where state = 'WAITING' and attempts = 0")
                .query(Double.class)
                .single();
    }

    void forgetOld() {
        jdbc.sql(
                        "delete from mail where id = any(array(select id from mail where state <> 'WAITING' and due_at < now() - ?::interval limit 10000))")
                .param(KEPT_FOR.toString())
                .update();
    }

    private Entry read(ResultSet row, int n) throws SQLException {
        var mail = new Mail(
                row.getString("key"),
                row.getString("buyer_id"),
                row.getString("recipient"),
                row.getString("language"),
                json.readValue(row.getString("letter"), Letter.class),
                Sql.instantOrNull(row, "useful_until"));
        return new Entry(
                row.getLong("id"),
                State.valueOf(row.getString("state")),
                mail.letter().kind(),
                mail.recipient(),
                Sql.instant(row, "at"),
                row.getInt("attempts"),
                row.getString("failure"),
                mail);
    }
}
