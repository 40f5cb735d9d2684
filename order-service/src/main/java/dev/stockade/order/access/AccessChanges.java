package dev.stockade.order.access;

import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Who changed keys and blocks, and the version by which a gateway sees that something has changed. */
@Repository
record AccessChanges(JdbcClient jdbc, ChangeLog log) {

    /** Makes changes take turns until the transaction ends, so that limits are exact and the record is in order. */
    void takeTurn() {
        jdbc.sql("select from access_version where only_row for update").query(row -> {});
    }

    /** Belongs in the transaction that makes the change. */
    void record(Actor actor, String action, String subject, String detail) {
        record(actor, new ChangeLog.Change(action, subject, detail, null));
    }

    void record(Actor actor, ChangeLog.Change change) {
        renew();
        log.record(actor, change);
    }

    void renew() {
        jdbc.sql("update access_version set version = gen_random_uuid() where only_row")
                .update();
    }

    String version() {
        return jdbc.sql("select version::text from access_version where only_row")
                .query(String.class)
                .single();
    }
}
