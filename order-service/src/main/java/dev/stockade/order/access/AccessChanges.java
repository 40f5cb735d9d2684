package dev.stockade.order.access;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.servlet.Actor;
import dev.stockade.web.sql.Sql;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Who changed keys and blocks, and the version by which a gateway sees that something has changed. */
@Repository
class AccessChanges {

    record Change(@JsonIgnore long id, Instant at, String actor, String action, String subject, String detail) {}

    private final JdbcClient jdbc;

    AccessChanges(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Makes changes take turns until the transaction ends, so that limits are exact and the record is in order. */
    void takeTurn() {
        jdbc.sql("select from access_version where only_row for update").query(row -> {});
    }

    /** Belongs in the transaction that makes the change. */
    void record(Actor actor, String action, String subject, String detail) {
        jdbc.sql("""
                with renewed as (update access_version set version = gen_random_uuid() where only_row)
                insert into access_change (actor, action, subject, detail) values (?, ?, ?, ?)
                """).params(actor.name(), action, subject, detail).update();
    }

    String version() {
        return jdbc.sql("select version::text from access_version where only_row")
                .query(String.class)
                .single();
    }

    /** Newest first. */
    Page<Change> list(Paging paging) {
        var changes = jdbc.sql("select * from access_change where id < ? order by id desc limit ?")
                .params(paging.after(Long::parseLong).orElse(Long.MAX_VALUE), paging.rowsToFetch())
                .query((row, n) -> new Change(
                        row.getLong("id"),
                        Sql.instant(row, "at"),
                        row.getString("actor"),
                        row.getString("action"),
                        row.getString("subject"),
                        row.getString("detail")))
                .list();
        return paging.pageOf(changes, last -> Long.toString(last.id()));
    }
}
