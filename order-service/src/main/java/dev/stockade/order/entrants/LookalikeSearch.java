package dev.stockade.order.entrants;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Groups a sale's entrants and buyers by what they share, in this sale's orders or any other's. It works in one connection's
 * temporary tables, so that no crowd has to fit in memory and nothing is kept. Each step is a short transaction, since a long one
 * would keep the hot rows' old versions alive, and is followed by a rest while buyers are ordering.
 */
final class LookalikeSearch implements AutoCloseable {

    /** A group of more than {@link #PART} buyers comes in parts, with one {@code id}. {@code shared} is the mailbox or the address. */
    record Group(
            @JsonIgnore String position,
            String id,
            String reason,
            @Nullable String shared,
            int size,
            List<String> buyerIds) {}

    private static final int PART = 1_000;
    private static final Duration STEP_LIMIT = Duration.ofSeconds(50);
    private static final int REST_PER_WORK = 3;

    /** From this long after its start it rests no more, since someone is waiting for it. */
    private static final Duration TIME_TO_SPARE = Duration.ofMillis(3_600);

    private static final String TABLES = """
            discard temp;
            create temporary table person (buyer_id text collate "C");
            create temporary table mark (reason text collate "C", key text collate "C", address text, buyer_id text collate "C")
            """;

    private static final String BUYERS = """
            insert into person select distinct buyer_id from order_sale join orders using (id)
            where sale_key = ? and status in ('PENDING_PAYMENT', 'PAID')
            """;

    private static final List<String> MARKS = List.of(
            "analyze person",
            "insert into mark select 'mailbox', likely_mailbox(email), null, buyer_id from person join account using (buyer_id) where email is not null",
            "insert into mark select 'mailbox', likely_mailbox(buyer_id), null, buyer_id from person where buyer_id like '_%@_%._%'",
            """
            insert into mark select reason, key, address, buyer_id from person join orders using (buyer_id), lateral (values
                ('mailbox', likely_mailbox(delivery ->> 'email'), null),
                ('address', address_key, concat_ws(', ', delivery ->> 'line1', delivery ->> 'line2', delivery ->> 'city'))
            ) marks (reason, key, address) where address_key is not null
            """,
            """
            insert into mark select 'card', card, null, buyer_id
            from provider_payment join orders on id = order_id join person using (buyer_id) where card is not null
            """,
            "create temporary table shared as select key from mark group by key having min(buyer_id) <> max(buyer_id); analyze shared");

    private static final String GROUPS = """
            with grouped as (
                select reason, key, min(address) as address, array_agg(distinct buyer_id) as everyone
                from mark join shared using (key) group by key, reason having min(buyer_id) <> max(buyer_id)
            ), part as (
                select concat(9999999 - cardinality(everyone), md5(reason || key), 1000000 + start) collate "C" as position,
                       reason, key, address, everyone, start
                from grouped, generate_series(1, cardinality(everyone), %1$d) start
            )
            select position, md5(reason || key) as id, reason, case reason when 'mailbox' then key else address end as shared,
                   cardinality(everyone) as size, everyone[start : start + %1$d - 1] as buyer_ids
            from part where position > :after order by position limit :rows
            """.formatted(PART);

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final RecentCheckouts checkouts;
    private final long startedAt = System.nanoTime();
    private long workingSince = startedAt;

    LookalikeSearch(Connection connection, RecentCheckouts checkouts) {
        var session = new SingleConnectionDataSource(connection, true);
        this.jdbc = JdbcClient.create(session);
        this.transaction = new TransactionTemplate(new JdbcTransactionManager(session));
        this.checkouts = checkouts;
        jdbc.sql(TABLES).update();
    }

    void addEntrants(List<String> buyerIds) {
        jdbc.sql("insert into person select unnest(?::text[])")
                .param(Sql.array(buyerIds))
                .update();
        rest();
    }

    /** One page, which starts after a group's {@code position}. */
    Page<Group> groupsOf(String saleKey, String after, Paging paging) {
        step(() -> jdbc.sql(BUYERS).param(saleKey).update());
        for (String statement : MARKS) {
            step(() -> jdbc.sql(statement).update());
            rest();
        }
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        GROUPS, "octet_length(buyer_ids::text) + 100 * cardinality(buyer_ids)", "position"))
                .param("after", after)
                .param("rows", paging.rowsToFetch());
        return step(() -> ByteLimit.page(query, LookalikeSearch::read, paging, Group::position));
    }

    @Override
    public void close() {
        jdbc.sql("discard temp").update();
    }

    private <T> T step(Supplier<T> work) {
        return requireNonNull(transaction.execute(status -> {
            Sql.allowBulkWork(jdbc, STEP_LIMIT);
            jdbc.sql("set local max_parallel_workers_per_gather = 0; set local work_mem = '32MB'")
                    .update();
            return work.get();
        }));
    }

    private void rest() {
        long now = System.nanoTime();
        if (checkouts.anyLive()) {
            LockSupport.parkNanos(
                    Math.min((now - workingSince) * REST_PER_WORK, startedAt + TIME_TO_SPARE.toNanos() - now));
        }
        workingSince = System.nanoTime();
    }

    private static Group read(ResultSet row, int n) throws SQLException {
        return new Group(
                row.getString("position"),
                row.getString("id"),
                row.getString("reason"),
                row.getString("shared"),
                row.getInt("size"),
                List.of((String[]) row.getArray("buyer_ids").getArray()));
    }
}
