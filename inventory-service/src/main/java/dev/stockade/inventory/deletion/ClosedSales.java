package dev.stockade.inventory.deletion;

import dev.stockade.support.Loop;
import java.time.Duration;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes what only served to run a sale, once that has been closed and unedited for 30 days. Its orders and stock stay. */
@Component
record ClosedSales(JdbcClient jdbc) {

    private static final Duration KEPT_FOR = Duration.ofDays(30);
    private static final int ROWS_AT_ONCE = 5_000;

    /** The conditions that hold for every row choose an index. */
    private static final Map<String, String> PRUNED = Map.of(
            "place", "version > 0 and state <> 'ADMITTED'",
            "member", "true",
            "presale_code", "id > 0",
            "dry_run", "true");

    @Bean
    Loop closedSalesLoop() {
        return Loop.draining("closed-sales", Duration.ofMinutes(10), this::prune);
    }

    /** True when there may be more. */
    boolean prune() {
        jdbc.sql("""
                insert into closed_sale (sale_key, edit_version)
                select key, edit_version from sale s where closes_at < now()
                and not exists (select from closed_sale where sale_key = key and edit_version = s.edit_version) order by key
                on conflict (sale_key) do update set edit_version = excluded.edit_version, since = now(), pruned = false
                """).update();
        var due = jdbc.sql("""
                select sale_key from closed_sale c join sale s on key = sale_key and s.edit_version = c.edit_version
                where not pruned and since < now() - ?::interval limit 1
                """).param(KEPT_FOR.toString()).query(String.class).optional();
        due.ifPresent(this::pruneSome);
        return due.isPresent();
    }

    private void pruneSome(String saleKey) {
        int deleted = 0;
        for (var table : PRUNED.entrySet()) {
            deleted += jdbc.sql(
                            "delete from %1$s where ctid = any(array(select ctid from %1$s where sale_key = ? and %2$s limit ?))"
                                    .formatted(table.getKey(), table.getValue()))
                    .params(saleKey, ROWS_AT_ONCE)
                    .update();
        }
        if (deleted == 0) {
            jdbc.sql("update closed_sale set pruned = true where sale_key = ?")
                    .param(saleKey)
                    .update();
        }
    }
}
