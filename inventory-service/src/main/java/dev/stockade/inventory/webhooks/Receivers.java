package dev.stockade.inventory.webhooks;

import dev.stockade.web.Digests;
import dev.stockade.web.sql.Sql;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Brings the stored receivers in line with the addresses in the settings, and loses no event that waits. */
@Repository
class Receivers {

    private static final Logger log = LoggerFactory.getLogger(Receivers.class);
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private final JdbcClient jdbc;
    private final JdbcTemplate template;

    Receivers(JdbcClient jdbc, JdbcTemplate template) {
        this.jdbc = jdbc;
        this.template = template;
    }

    /** A digest, since an address may hold a secret. */
    static String idOf(URI address) {
        return Digests.hex(address.toString());
    }

    /** One address gone and one new is a correction. Any other new one starts from the present. */
    @Transactional
    void reconcile(List<URI> addresses) {
        Sql.allowBulkWork(template, TIME_LIMIT);
        jdbc.sql("lock table webhook_receiver in exclusive mode").update();
        var ids = Sql.column(addresses, Receivers::idOf);
        var known = receivers("select receiver from webhook_receiver where receiver = any(?::text[])", ids);
        var added = addresses.stream()
                .filter(address -> !known.contains(idOf(address)))
                .toList();
        var gone = retireAllBut(ids);
        if (added.size() == 1 && gone.size() == 1) {
            handOver(gone.get(0), added.get(0));
        }
        jdbc.sql("""
                        insert into webhook_receiver
                        select receiver, (select coalesce(max(id), 0) from order_event) from unnest(?::text[]) receiver
                        on conflict (receiver) do update set gone_at = null
                        """).param(ids).update();
        long kept = unaddressed();
        if (kept > 0) {
            log.error("{} order events wait for webhook addresses that are no longer in the settings", kept);
        }
    }

    /** How many events wait for addresses that have gone. */
    long unaddressed() {
        return jdbc.sql(
                        "select count(*) from webhook_delivery where receiver = any(array(select receiver from webhook_receiver where gone_at is not null))")
                .query(Long.class)
                .single();
    }

    /** Those that have gone with this start; if none has, those that went earlier and left events waiting. */
    private List<String> retireAllBut(@Nullable String[] ids) {
        var gone = receivers("""
                with gone as (select * from webhook_receiver where gone_at is null and receiver <> all(?::text[])),
                queued as (
                    insert into webhook_delivery (receiver, event_id)
                    select receiver, id from gone join order_event on id > last_event_id
                )
                update webhook_receiver
                set gone_at = now(), last_event_id = greatest(last_event_id, (select max(id) from order_event))
                where receiver in (select receiver from gone) returning receiver
                """, ids);
        return !gone.isEmpty() ? gone : receivers("""
                select receiver from webhook_receiver r
                where receiver <> all(?::text[]) and exists (select from webhook_delivery where receiver = r.receiver)
                """, ids);
    }

    private void handOver(String gone, URI address) {
        jdbc.sql("update webhook_receiver set receiver = ? where receiver = ?")
                .params(idOf(address), gone)
                .update();
        jdbc.sql("update webhook_delivery set attempts = 0, due_at = now() where receiver = ? and attempts > 0")
                .param(idOf(address))
                .update();
        log.info(
                "The webhook address at {} takes over the events that waited for the one it replaces",
                address.getHost());
    }

    private List<String> receivers(String sql, @Nullable String[] ids) {
        return jdbc.sql(sql).param(ids).query((row, n) -> row.getString(1)).list();
    }
}
