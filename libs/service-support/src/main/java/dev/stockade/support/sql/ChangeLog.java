package dev.stockade.support.sql;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import java.time.Instant;
import org.springframework.jdbc.core.SimplePropertyRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** Who changed what, in the table {@code change_log} that each service has in its own schema. */
public final class ChangeLog {

    public record Entry(@JsonIgnore long id, Instant at, String actor, String action, String subject, String detail) {}

    private final JdbcClient jdbc;
    private final JsonMapper json;

    ChangeLog(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** Belongs in the transaction that makes the change. A {@code detail} that is not text is kept as JSON. */
    public void record(Actor actor, String action, String subject, Object detail) {
        jdbc.sql("insert into change_log (actor, action, subject, detail) values (?, ?, ?, ?)")
                .params(
                        actor.name(),
                        action,
                        subject,
                        detail instanceof String ? detail : json.writeValueAsString(detail))
                .update();
    }

    public Page<Entry> newestFirst(Paging paging) {
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from change_log where id < ? order by id desc limit ?",
                        "octet_length(subject) + octet_length(detail)",
                        "id desc"))
                .params(paging.after(Long::valueOf).orElse(Long.MAX_VALUE), paging.rowsToFetch());
        return ByteLimit.page(
                query, new SimplePropertyRowMapper<>(Entry.class), paging, last -> Long.toString(last.id()));
    }
}
