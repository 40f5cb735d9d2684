package dev.stockade.inventory.dryrun;

import dev.stockade.contracts.DryRunPlan;
import dev.stockade.support.sql.DryRunTables;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Copies a sale into the tables of dry runs, open at once and with time to spare for every turn and hold. */
@Component
record SaleCopies(JdbcClient jdbc, DryRunTables tables) {
    private static final int MAX_PRODUCTS = 1_000;

    private static final String SHOP = """
            insert into %1$s.movement_kind select * from movement_kind on conflict do nothing;
            insert into %1$s.shop select * from shop on conflict do nothing
            """;

    /**
     * With no sale to copy, these two make one with one product. A copy has an opening and a closing time if its sale
     * has them, or the JIT would leave out the code that checks them.
     */
    private static final String SALE = """
            insert into %s.sale (key, id, name, limit_per_buyer, max_unpaid_orders, hold_seconds, turn_seconds, paused, opens_at, closes_at)
            select :copy, :copy, 'Dry run', case when key is null then 1 else limit_per_buyer end,
                   coalesce(max_unpaid_orders, 5), 3600, case when turn_seconds is not null then 3600 end, false,
                   case when opens_at is not null or key is null then now() - interval '1 day' end,
                   case when closes_at is not null then now() + interval '1 day' end
            from (select) one left join sale on key = :sale::text returning turn_seconds is not null
            """;

    private static final String PRODUCTS = """
            insert into %s.product (key, sku, name, price, sale_key, total, listing_key, options)
            select copy, copy, name, price, :copy, total, :copy || listing_key, options from (
                select listing_key, options, :copy || '-' || row_number() over () as copy, coalesce(name, 'Dry run') as name, coalesce(price, 100) as price,
                       coalesce(ceil(:units::numeric / count(*) over ()), total - held - sold, 0) as total
                from (select) one left join (select * from product where sale_key = :sale::text order by key limit :most) p on true
            ) copies returning sku, price
            """;

    boolean hasProducts(String saleKey) {
        return jdbc.sql("select exists (select from product where sale_key = ?)")
                .param(saleKey)
                .query(Boolean.class)
                .single();
    }

    /** The copy has keys of its own, so it shares no lock and no counter in Redis with the sale. */
    DryRunPlan make(DryRun run, @Nullable Instant opening) {
        tables.open(run.id());
        String schema = tables.schema();
        String copy = "dry-run-" + run.id().toString().substring(0, 13);
        jdbc.sql(SHOP.formatted(schema)).update();
        boolean waitingRoom = jdbc.sql(SALE.formatted(schema))
                .param("copy", copy)
                .param("sale", run.saleKey())
                .query(Boolean.class)
                .single();
        // A run that warms the shop needs both winners and losers, however small the real stock is.
        Integer units = run.cause() == DryRunPlan.Cause.OPERATOR ? null : run.buyers() * 3 / 4;
        var offers = jdbc.sql(PRODUCTS.formatted(schema))
                .param("copy", copy)
                .param("sale", run.saleKey())
                .param("units", units)
                .param("most", MAX_PRODUCTS)
                .query(DryRunPlan.Offer.class)
                .list();
        return new DryRunPlan(run.id(), run.cause(), run.buyers(), copy, offers, waitingRoom, opening);
    }

    /** No heartbeat reaches the copies, and their waiting rooms would take that for an outage. */
    void keepCheckoutUp() {
        jdbc.sql("update " + tables.schema() + ".shop set checkout_seen_at = clock_timestamp()")
                .update();
    }
}
