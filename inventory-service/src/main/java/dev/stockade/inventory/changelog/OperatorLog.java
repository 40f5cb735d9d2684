package dev.stockade.inventory.changelog;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Who changed what in the catalogue.  */
@RestController
public class OperatorLog {

    private final ChangeLog log;
    private final JsonMapper json;

    OperatorLog(JdbcClient jdbc, JsonMapper json) {
        this.log = new ChangeLog(jdbc);
        this.json = json;
    }

    /** Call it in the transaction that makes the change. {@code detail} is kept as JSON. */
    public void record(Actor actor, String action, String subject, Object detail) {
        log.record(actor, action, subject, json.writeValueAsString(detail));
    }

    @GetMapping("/api/admin/catalog-changes")
    Page<ChangeLog.Entry> newestFirst(Paging paging) {
        return log.newestFirst(paging);
    }
}
