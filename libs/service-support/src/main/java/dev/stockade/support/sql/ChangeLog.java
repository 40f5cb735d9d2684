package dev.stockade.support.sql;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Who changed what, in the table {@code change_log} that each service has in its own schema. */
public final class ChangeLog {

    public record Entry(@JsonIgnore long id, Instant at, String actor, String action, String subject, String detail) {}

    private final JdbcClient jdbc;

    public ChangeLog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Belongs in the transaction that makes the change. */
    public void record(Actor actor, String action, String subject, String detail) {
        jdbc.sql("insert into change_log (actor, action, subject, detail) values (?, ?, ?, ?)")
                .params(actor.name(), action, subject, detail)
                .update();
    }

    public Page<Entry> newestFirst(Paging paging) {
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from change_log where id < ? order by id desc limit ?",
                        "octet_length(subject) + octet_length(detail)",
                        "id desc"))
                .params(paging.after(Long::valueOf).orElse(Long.MAX_VALUE), paging.rowsToFetch());
        return ByteLimit.page(query, ChangeLog::read, paging, last -> Long.toString(last.id()));
    }

    private static Entry read(ResultSet row, int n) throws SQLException {
        return new Entry(
                row.getLong("id"),
                Sql.instant(row, "at"),
                row.getString("actor"),
                row.getString("action"),
                row.getString("subject"),
                row.getString("detail"));
    }
}
