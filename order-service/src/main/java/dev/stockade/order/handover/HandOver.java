package dev.stockade.order.handover;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HandOverPage;
import dev.stockade.support.Loop;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Fetches what release 0.1 kept in inventory-service, whose schema this service cannot read. Each page is committed with
 * the place that it reached, so a kill costs nothing. It runs before the port opens and before any loop starts.
 */
@Component
record HandOver(HandOverClient inventory, JdbcClient jdbc, TransactionTemplate transaction) implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(HandOver.class);
    private static final Duration PATIENCE = Duration.ofMinutes(30);
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** The ledger's record of an order was the true one, so it replaces the copy here. */
    private static final String ORDERS = """
            with given as (select * from jsonb_populate_recordset(null::orders, ?::jsonb)),
            stored as (
                insert into orders (%1$s) select %1$s from given on conflict (id) do update set (%1$s) = row(%2$s)
            ), lines as (
                select id, created_at, status, line.* from given,
                    jsonb_to_recordset(lines) as line (sku text, sale text, price bigint, quantity int)
            ), by_sku as (
                insert into order_sku select lower(sku collate "C"), created_at, id from lines on conflict do nothing
            ), by_sale as (
                insert into order_sale select distinct sale, created_at, id from lines
            )
            insert into sale_revenue
            select sale, lower(sku collate "C"), sum(price * quantity) from lines where status = 'PAID' group by 1, 2
            on conflict (sale_key, product_key) do update set revenue = sale_revenue.revenue + excluded.revenue
            """;

    private static final String ORDER_COLUMNS =
            "id, buyer_id, status, version, lines, total, currency, metadata, created_at, expires_at, extended_at, paid_at, payment_reference, fulfilled_at, fulfilment_reference, closed_at, restocked";

    private static final Map<String, String> INSERTS = Map.of(
            "order", ORDERS.formatted(ORDER_COLUMNS, ORDER_COLUMNS.replaceAll("\\w+", "excluded.$0")),
            "payment", "insert into payment select * from jsonb_populate_recordset(null::payment, ?::jsonb)",
            "refused_payment",
                    "insert into refused_payment select * from jsonb_populate_recordset(null::refused_payment, ?::jsonb)",
            "order_event", """
                    with given as (
                        select * from jsonb_to_recordset(?::jsonb)
                            as e (order_id uuid, type text, status text, actor text, at timestamptz, id bigint)
                    ), batches as (insert into event_batch select -id, 1, id from given)
                    insert into order_event select order_id, type, status, actor, at, -id, 0 from given
                    """,
            "webhook_receiver", """
                    insert into webhook_receiver select receiver, last_event_id, gone, not gone
                    from jsonb_populate_recordset(null::webhook_receiver, ?::jsonb)
                    """,
            "webhook_delivery", """
                    insert into outbox (key, topic, bytes, attempts, due_at) select key, receiver, 0, attempts, due_at
                    from jsonb_to_recordset(?::jsonb) as d (key text, receiver text, attempts int, due_at timestamptz)
                    """);

    @Override
    public int getPhase() {
        return 0;
    }

    @Override
    public void start() {
        var finished = new CompletableFuture<Void>();
        Loop loop = Loop.draining("hand-over", PAUSE, () -> {
            boolean more = fetchPage();
            if (!more) {
                finished.complete(null);
            }
            return more;
        });
        loop.start();
        try {
            finished.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } finally {
            loop.stop();
        }
    }

    /** False once there is nothing left. */
    private boolean fetchPage() {
        Long after = jdbc.sql("select last from hand_over")
                .query(Long.class)
                .optional()
                .orElse(null);
        if (after == null) {
            return false;
        }
        HandOverPage page = inventory.read(after);
        if (page.rowsByKind().isEmpty()) {
            inventory.forget();
            jdbc.sql("delete from hand_over").update();
        } else {
            store(page, after);
        }
        return true;
    }

    private void store(HandOverPage page, long after) {
        transaction.executeWithoutResult(status -> {
            // Of two instances with the same page, the second finds the place moved on.
            if (jdbc.sql("update hand_over set last = ? where last = ?")
                            .params(page.last(), after)
                            .update()
                    == 1) {
                page.rowsByKind()
                        .forEach((kind, rows) -> jdbc.sql(requireNonNull(INSERTS.get(kind)))
                                .param(rows)
                                .update());
                log.info("Has taken over {} rows from inventory-service", page.last());
            }
        });
    }

    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return false;
    }
}
