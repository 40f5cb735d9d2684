package dev.stockade.support.sql;

import dev.stockade.support.Loop;
import dev.stockade.support.Traffic;
import java.time.Duration;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Empty copies of a service's tables, in a second schema. A dry run writes nowhere else, and no loop or list reads there,
 * so nothing has to know how to leave it out. The schema is dropped when the last run's lease ends, also after a crash.
 */
public record DryRunTables(JdbcClient jdbc, TransactionTemplate transaction) {

    /** The schema's name, as SQL. */
    static final String SCHEMA = "current_schema() || '_dry_run'";

    private static final String CREATE = """
            do $$
            declare
                live oid = current_schema()::regnamespace;
                copy text = %s;
                path text = current_setting('search_path');
                functions text[] = array(select pg_get_functiondef(oid) from pg_proc where pronamespace = live);
                relation record;
            begin
                execute format('create schema %%I', copy);
                for relation in select * from pg_class where relnamespace = live and relkind in ('r', 'S') order by relkind desc loop
                    execute format(case relation.relkind when 'r' then 'create table %%I.%%I (like %%2$I including all)'
                                   else 'create sequence if not exists %%I.%%I' end, copy, relation.relname)
                            || coalesce(' with (' || array_to_string(relation.reloptions, ', ') || ')', '');
                end loop;
                perform set_config('search_path', copy, true);
                for i in 1 .. cardinality(functions) loop
                    execute regexp_replace(functions[i], 'FUNCTION [^.]+', 'FUNCTION ' || quote_ident(copy));
                end loop;
                perform set_config('search_path', path, true);
            end $$
            """.formatted(SCHEMA);

    @Bean
    Loop dryRunCleanUp() {
        return Loop.every("dry-run-clean-up", Duration.ofSeconds(2), () -> {
            if (exist()) {
                transaction.executeWithoutResult(status -> dropUnlessLeased());
            }
        });
    }

    /** Safe to repeat. Runs that overlap share the tables. */
    public void open(UUID run) {
        transaction.executeWithoutResult(status -> {
            dropUnlessLeased();
            if (!exist()) {
                jdbc.sql(CREATE).update();
            }
            jdbc.sql("insert into dry_run_lease values (?, now() + ?::interval) on conflict do nothing")
                    .params(run, Traffic.DRY_RUN_LEASE.toString())
                    .update();
        });
    }

    /** False when the lease had ended. */
    public boolean renew(UUID run) {
        return jdbc.sql("update dry_run_lease set until = now() + ?::interval where run = ? and until > now()")
                        .params(Traffic.DRY_RUN_LEASE.toString(), run)
                        .update()
                == 1;
    }

    public void close(UUID run) {
        jdbc.sql("delete from dry_run_lease where run = ?").param(run).update();
        transaction.executeWithoutResult(status -> dropUnlessLeased());
    }

    /** Quoted for a statement. */
    public String schema() {
        return jdbc.sql("select quote_ident(" + SCHEMA + ")")
                .query(String.class)
                .single();
    }

    private void dropUnlessLeased() {
        jdbc.sql("select pg_advisory_xact_lock(hashtext(" + SCHEMA + "))").query(row -> {});
        jdbc.sql("delete from dry_run_lease where until <= now()").update();
        if (jdbc.sql("select count(*) from dry_run_lease").query(Long.class).single() == 0) {
            jdbc.sql("drop schema if exists " + schema() + " cascade").update();
        }
    }

    private boolean exist() {
        return jdbc.sql("select exists (select from pg_namespace where nspname = " + SCHEMA + ")")
                .query(Boolean.class)
                .single();
    }
}
