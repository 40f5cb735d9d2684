package dev.stockade.inventory.dryrun;

import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Traffic;
import dev.stockade.support.sql.TimeCursor;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The record of dry runs. One whose gateway has fallen silent has failed, which is worked out on reading. */
@Repository
record DryRuns(JdbcClient jdbc) {
    private static final String ALIVE =
            "(state = 'RUNNING' and seen_at > clock_timestamp() - interval '" + Traffic.DRY_RUN_LEASE + "')";

    private static final String SELECT = """
            select id, sale_key, cause, buyers, ordered, refused, seconds, started_at,
                   case when state = 'RUNNING' and not %1$s then 'FAILED' else state end as state,
                   case when state = 'RUNNING' and not %1$s then 'No gateway reported on it for %2$d seconds.' else detail end as detail
            from dry_run where
            """.formatted(ALIVE, Traffic.DRY_RUN_LEASE.toSeconds());

    /** Until the transaction ends, no other run is added or claimed. */
    void takeTurn() {
        jdbc.sql("select pg_advisory_xact_lock(hashtext('dry runs'))").query(row -> {});
    }

    DryRun add(@Nullable String saleKey, DryRunPlan.Cause cause, int buyers) {
        // Those that follow a start belong to no sale, so nobody reads them later.
        jdbc.sql("delete from dry_run where sale_key is null and started_at < now() - interval '1 hour'")
                .update();
        UUID id = UUID.randomUUID();
        jdbc.sql("insert into dry_run (id, cause, buyers, claimed, sale_key) values (?, ?, ?, false, ?)")
                .params(id, cause.name(), buyers)
                .param(saleKey)
                .update();
        return find(id).orElseThrow();
    }

    Optional<DryRun> find(UUID id) {
        return jdbc.sql(SELECT + "id = ?").param(id).query(DryRun.class).optional();
    }

    /** There is at most one. */
    Optional<DryRun> askedFor() {
        return jdbc.sql(SELECT + ALIVE + " and cause = 'OPERATOR'")
                .query(DryRun.class)
                .optional();
    }

    Optional<DryRun> unclaimed() {
        return jdbc.sql(SELECT + ALIVE + " and not claimed").query(DryRun.class).optional();
    }

    long running() {
        return jdbc.sql("select count(*) from dry_run where " + ALIVE)
                .query(Long.class)
                .single();
    }

    void claim(UUID id) {
        jdbc.sql("update dry_run set claimed = true, seen_at = clock_timestamp() where id = ?")
                .param(id)
                .update();
    }

    /** Empty if it had ended. */
    Optional<DryRunPlan.Cause> record(DryRunProgress progress) {
        return jdbc.sql("""
                update dry_run set state = ?, ordered = ?, refused = ?, seconds = ?, detail = ?, seen_at = clock_timestamp()
                where id = ? and %s returning cause
                """.formatted(ALIVE))
                .params(progress.state().name(), progress.ordered(), progress.refused(), progress.seconds())
                .param(progress.detail())
                .param(progress.id())
                .query(DryRunPlan.Cause.class)
                .optional();
    }

    Page<DryRun> newestFirst(String saleKey, Paging paging) {
        var before = TimeCursor.of(paging, UUID::fromString)
                .orElse(new TimeCursor(Inputs.END_OF_TIME, new UUID(0, 0).toString()));
        var runs = jdbc.sql(SELECT
                        + "sale_key = ? and (started_at, id) < (?, ?::uuid) order by started_at desc, id desc limit ?")
                .params(saleKey, before.timestamp(), before.id(), paging.rowsToFetch())
                .query(DryRun.class)
                .list();
        return paging.pageOf(
                runs, last -> new TimeCursor(last.startedAt(), last.id().toString()).text());
    }
}
