package dev.stockade.inventory.accountability;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.web.Page;
import dev.stockade.web.Paging;
import dev.stockade.web.servlet.Actor;
import dev.stockade.web.sql.Sql;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Who changed what in the catalogue. Changes of orders name their actor in the order's events instead. */
@RestController
public class OperatorLog {

    record Entry(@JsonIgnore long id, Instant at, String actor, String action, String subject, String detail) {}

    private final JdbcClient jdbc;
    private final JsonMapper json;

    OperatorLog(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** Call it in the transaction that makes the change. {@code detail} is kept as JSON. */
    public void record(Actor actor, String action, String subject, Object detail) {
        jdbc.sql("insert into operator_change (actor, action, subject, detail) values (?, ?, ?, ?)")
                .params(actor.name(), action, subject, json.writeValueAsString(detail))
                .update();
    }

    @GetMapping("/api/admin/catalog-changes")
    Page<Entry> newestFirst(Paging paging) {
        var entries = jdbc.sql("select * from operator_change where id < ? order by id desc limit ?")
                .params(paging.after(Long::valueOf).orElse(Long.MAX_VALUE), paging.rowsToFetch())
                .query((row, n) -> new Entry(
                        row.getLong("id"),
                        Sql.instant(row, "at"),
                        row.getString("actor"),
                        row.getString("action"),
                        row.getString("subject"),
                        row.getString("detail")))
                .list();
        return paging.pageOf(entries, last -> Long.toString(last.id()));
    }
}
