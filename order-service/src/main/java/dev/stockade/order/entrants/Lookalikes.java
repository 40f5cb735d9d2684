package dev.stockade.order.entrants;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Entrant;
import dev.stockade.order.account.Accounts;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Groups a sale's entrants and buyers by what they share, in this sale's orders or any other's. The ids pass through a
 * temporary table, so that no crowd has to fit in memory, and nothing is kept.
 */
@RestController
record Lookalikes(EntrantClient inventory, Accounts accounts, JdbcClient jdbc, TransactionTemplate transaction) {

    /** A group of more than {@link #PART} buyers comes in parts, with one {@code id}. {@code shared} is the mailbox or the address. */
    record Group(
            String id,
            String reason,
            @Nullable String shared,
            int size,
            List<String> buyerIds,
            Map<String, String> emails) {}

    private record Part(
            String position,
            String id,
            String reason,
            @Nullable String shared,
            int size,
            List<String> buyerIds) {}

    private static final int PART = 1_000;
    private static final int IDS_PER_READ = 5_000;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(50);

    private static final String GROUPS = """
            with person as materialized (
                select buyer_id from entrant
                union select buyer_id from order_sale join orders using (id)
                      where sale_key = :sale and status in ('PENDING_PAYMENT', 'PAID')
            ), mark as (
                select 'mailbox' as reason, likely_mailbox(email) collate "C" as key, null as address, buyer_id
                from person join account using (buyer_id) where email is not null
                union all
                select 'mailbox', likely_mailbox(buyer_id), null, buyer_id from person where buyer_id like '_%%@_%%._%%'
                union all
                select reason, key, address, buyer_id from person join orders using (buyer_id), lateral (values
                    ('mailbox', likely_mailbox(delivery ->> 'email'), null),
                    ('address', address_key, concat_ws(', ', delivery ->> 'line1', delivery ->> 'line2', delivery ->> 'city'))
                ) marks (reason, key, address) where address_key is not null
                union all
                select 'card', card, null, buyer_id
                from provider_payment join orders on id = order_id join person using (buyer_id) where card is not null
            ), grouped as (
                select reason, key, min(address) as address, array_agg(distinct buyer_id) as everyone
                from mark group by key, reason having min(buyer_id) <> max(buyer_id)
            ), part as (
                select concat(9999999 - cardinality(everyone), md5(reason || key), 1000000 + start) collate "C" as position,
                       md5(reason || key) as id, reason, case reason when 'mailbox' then key else address end as shared,
                       cardinality(everyone) as size, everyone[start : start + %1$d - 1] as buyer_ids
                from grouped, generate_series(1, cardinality(everyone), %1$d) start
            )
            select * from part where position > :after order by position limit :rows
            """.formatted(PART);

    /** The largest groups first. */
    @GetMapping("/api/admin/sales/{id}/lookalikes")
    Page<Group> list(@PathVariable String id, Paging paging) {
        String saleKey = inventory.keyOfSale(id);
        String after = paging.after(position -> Inputs.id("cursor", position)).orElse("");
        Page<Part> parts = requireNonNull(transaction.execute(status -> {
            Sql.allowBulkWork(jdbc, TIME_LIMIT);
            copyEntrants(saleKey);
            var query = jdbc.sql(ByteLimit.PAGE.around(
                            GROUPS, "octet_length(buyer_ids::text) + 100 * cardinality(buyer_ids)", "position"))
                    .param("sale", saleKey)
                    .param("after", after)
                    .param("rows", paging.rowsToFetch());
            return ByteLimit.page(query, Lookalikes::read, paging, Part::position);
        }));
        var emails = accounts.emailsOf(
                parts.items().stream().flatMap(part -> part.buyerIds().stream()).toList());
        return parts.map(part -> new Group(
                part.id(),
                part.reason(),
                part.shared(),
                part.size(),
                part.buyerIds(),
                part.buyerIds().stream()
                        .filter(emails::containsKey)
                        .collect(
                                Collectors.toMap(buyerId -> buyerId, buyerId -> requireNonNull(emails.get(buyerId))))));
    }

    /** The transaction locks nothing that a sale needs, so it may wait for inventory-service. It keeps to one processor. */
    private void copyEntrants(String saleKey) {
        jdbc.sql("""
                set local idle_in_transaction_session_timeout = '10s';
                set local max_parallel_workers_per_gather = 0;
                set local work_mem = '32MB';
                set local plan_cache_mode = force_custom_plan;
                create temporary table entrant (buyer_id text collate "C") on commit drop
                """).update();
        String after = "";
        for (boolean more = true; more; ) {
            var ids = inventory.ids(new Entrant.Range(saleKey, after, IDS_PER_READ));
            jdbc.sql("insert into entrant select unnest(?::text[])")
                    .param(Sql.array(ids))
                    .update();
            more = ids.size() == IDS_PER_READ;
            after = more ? ids.get(IDS_PER_READ - 1) : after;
        }
        jdbc.sql("analyze entrant").update();
    }

    private static Part read(ResultSet row, int n) throws SQLException {
        return new Part(
                row.getString("position"),
                row.getString("id"),
                row.getString("reason"),
                row.getString("shared"),
                row.getInt("size"),
                List.of((String[]) row.getArray("buyer_ids").getArray()));
    }
}
