package dev.stockade.inventory.waitingroom;

import static dev.stockade.inventory.RunningInventory.JSON;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.unique;
import static dev.stockade.inventory.RunningInventory.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.Join;
import dev.stockade.inventory.RunningInventory;
import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * PostgreSQL keeps the plans that it made while a sale's tables were empty until they are next analysed, which may be a
 * minute into the rush. Everything here runs in one transaction, so on one connection and with no analysis.
 */
class GrowingSaleTest {

    private static final int CROWD = 5_000;

    /** The driver prepares a statement on its fifth use. */
    private static final int USES_TO_KEEP_A_PLAN = 6;

    private final String open = newSale(Map.of("limitPerBuyer", 1));
    private final String queued = newSale(Map.of("limitPerBuyer", 1, "waitingRoom", Map.of("turnSeconds", 600)));
    private final String openSku = newProduct(100, open);
    private final String queuedSku = newProduct(100, queued);
    private final MockMvcTester sameThread = RunningInventory.inThisThread();

    @Test
    void aBuyerCostsNoMoreRowsAfterACrowdThanBefore() {
        bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            sql("set local plan_cache_mode = force_generic_plan; set local idle_in_transaction_session_timeout = 0");
            for (int use = 0; use < USES_TO_KEEP_A_PLAN; use++) {
                queueOrderAndCancel();
            }
            long beforeTheCrowd = rowsReadBy(this::queueOrderAndCancel);

            addCrowd(open);
            addCrowd(queued);

            assertThat(rowsReadBy(this::queueOrderAndCancel)).isLessThan(beforeTheCrowd + CROWD / 2);
        });
    }

    private void queueOrderAndCancel() {
        String buyer = unique("buyer");
        bean(QueueJoins.class).join(List.of(new Join(queued, buyer, queuedSku, 1, false)));
        bean(TurnScheduler.class).serveQueues();
        for (String sku : List.of(openSku, queuedSku)) {
            var order = request(buyer, sku, 1);
            post("/internal/holds", order);
            post(
                    "/internal/hold-commands",
                    new HoldCommand(
                            UUID.fromString(order.get("id").asString()), new HoldCommand.Release(), "buyer", null));
        }
    }

    private void post(String path, Object item) {
        var answer = sameThread
                .post()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .content(JSON.writeValueAsBytes(List.of(item)))
                .exchange();
        assertThat(words(JSON.readTree(answer.getResponse().getContentAsByteArray())))
                .containsExactly("Changed");
    }

    private void addCrowd(String sale) {
        sql("""
                with crowd as (select ?::text as sale, ?::text as product, 'crowd-' || n as buyer, n from generate_series(1, ?) n),
                counted as (insert into buyer_units select sale, buyer, 0 from crowd),
                placed as (
                    insert into place (sale_key, buyer_id, product_key, quantity, rank, state)
                    select sale, buyer, product, 1, n, 'MISSED' from crowd)
                insert into hold (id, buyer_id, fingerprint, cart_version, status, version, lines,
                                         total, currency, created_at, expires_at)
                select gen_random_uuid(), buyer, '', sale, 'HELD', 1, '[]', 0, 'USD', now(), 'infinity' from crowd
                """, Inputs.keyOf(sale), Inputs.keyOf(queuedSku), CROWD);
    }

    private static long rowsReadBy(Runnable work) {
        var rowsRead = bean(JdbcClient.class).sql("""
                select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relnamespace = 'inventory'::regnamespace
                """);
        long before = rowsRead.query(Long.class).single();
        work.run();
        return rowsRead.query(Long.class).single() - before;
    }
}
