package dev.stockade.order.bulk;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.Sql;
import dev.stockade.support.sql.TimeCursor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The bulk actions that have been started, and how far each has come. */
@Repository
record BulkActions(JdbcClient jdbc) {

    private static final String COLUMNS = """
            *, clock_timestamp() as now, case when due_at is null then 'DONE' else 'RUNNING' end as state,
            case when due_at is null then buyers when removed_at is null then 0
                 else buyers - (select count(distinct nth) from bulk_order where action = id and outcome is null) end as done
            """;

    /** False if it had been started already. */
    boolean add(UUID id, BulkForm form, Actor actor) {
        boolean isNew = jdbc.sql("""
                insert into bulk_action (id, fingerprint, sale, block, remove, refund, reason, buyers, actor)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing
                """)
                        .params(
                                id,
                                form.fingerprint(),
                                form.sale(),
                                form.block(),
                                form.remove(),
                                form.refund(),
                                form.reason(),
                                form.buyerIds().size(),
                                actor.name())
                        .update()
                == 1;
        if (isNew) {
            jdbc.sql(
                            "insert into bulk_buyer select ?, nth, buyer from unnest(?::text[]) with ordinality chosen (buyer, nth)")
                    .param(id)
                    .param(Sql.array(form.buyerIds()))
                    .update();
        }
        return isNew;
    }

    BulkAction get(UUID id) {
        return jdbc.sql("select " + COLUMNS + " from bulk_action where id = ?")
                .param(id)
                .query(BulkAction.class)
                .optional()
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("There is no such bulk action."));
    }

    /** Newest first. */
    Page<BulkAction> list(String saleKey, Paging paging) {
        var before = TimeCursor.of(paging, UUID::fromString);
        var actions = jdbc.sql("select " + COLUMNS + """
                 from bulk_action where sale = ? and (started_at, id) < (coalesce(?::timestamptz, 'infinity'), ?::uuid)
                order by started_at desc, id desc limit ?
                """)
                .param(saleKey)
                .param(before.map(TimeCursor::timestamp).orElse(null))
                .param(before.map(TimeCursor::id).orElse(null))
                .param(paging.rowsToFetch())
                .query(BulkAction.class)
                .list();
        return paging.pageOf(
                actions, last -> new TimeCursor(last.startedAt(), last.id().toString()).text());
    }

    int running() {
        return jdbc.sql("select count(*) from bulk_action where due_at is not null")
                .query(Integer.class)
                .single();
    }

    /** Any instance may take it again after {@code lease}. */
    Optional<BulkAction> claim(Duration lease) {
        return jdbc.sql("""
                update bulk_action set due_at = now() + ?::interval
                where id = (select id from bulk_action where due_at <= now() order by due_at limit 1 for update skip locked)
                returning
                """ + COLUMNS)
                .param(lease.toString())
                .query(BulkAction.class)
                .optional();
    }

    List<String> buyerIds(UUID id) {
        return jdbc.sql("select buyer_id from bulk_buyer where action = ?")
                .param(id)
                .query((row, n) -> row.getString(1))
                .list();
    }

    void markRemoved(UUID id, List<String> hadPlaces) {
        jdbc.sql("""
                with marked as (update bulk_buyer set removed = true where action = :id and buyer_id = any(:buyers::text[]))
                update bulk_action set removed_at = coalesce(removed_at, clock_timestamp()) where id = :id
                """).param("id", id).param("buyers", Sql.array(hadPlaces)).update();
    }

    void goOnAfter(UUID id, Duration pause) {
        jdbc.sql("update bulk_action set due_at = now() + ?::interval where id = ? and due_at is not null")
                .params(pause.toString(), id)
                .update();
    }

    void finish(UUID id) {
        jdbc.sql("update bulk_action set due_at = null where id = ?").param(id).update();
    }
}
