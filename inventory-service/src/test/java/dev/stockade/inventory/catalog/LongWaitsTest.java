package dev.stockade.inventory.catalog;

import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Whoever has waited long for a lock does not keep it, since their process may have frozen meanwhile. */
class LongWaitsTest {

    private final String sale = newSale(Map.of());
    private final String sku = newProduct(5, sale);

    @Test
    void aProductIsGivenUpAtOnce() {
        assertThatThrownBy(afterALongWait(this::lockProduct, () -> inTransaction(this::lockProduct))::join)
                .rootCause()
                .hasMessageContaining("lost_race");
    }

    @Test
    void soIsASale() {
        var waiter = afterALongWait(
                () -> bean(Sales.class).lockForEdit(sale),
                () -> inTransaction(() -> bean(Sales.class).lockShared(List.of(Inputs.keyOf(sale)))));

        assertThatThrownBy(waiter::join).rootCause().hasMessageContaining("lost_race");
    }

    @Test
    void aLiveProcessStartsAgainAndItsCallerNoticesNothing() {
        afterALongWait(this::lockProduct, () -> order("buyer", sku, 1)).join();
        afterALongWait(this::lockProduct, () -> adjust(sku, 2, "key")).join();

        assertThat(stockOf(sku)).containsExactly(6, 1, 0);
    }

    private void lockProduct() {
        bean(Products.class).lockOne(sku);
    }

    private static CompletableFuture<Void> afterALongWait(Runnable lock, Runnable waiter) {
        return bean(TransactionTemplate.class).execute(transaction -> {
            sql("set local idle_in_transaction_session_timeout = 0");
            lock.run();
            int holder = bean(JdbcClient.class)
                    .sql("select pg_backend_pid()")
                    .query(Integer.class)
                    .single();
            var waiting = CompletableFuture.runAsync(waiter);
            await().until(() -> !bean(JdbcClient.class)
                    .sql(
                            "select pid from pg_locks where waitstart < now() - interval '500 ms' and ? = any(pg_blocking_pids(pid))")
                    .param(holder)
                    .query(Integer.class)
                    .list()
                    .isEmpty());
            return waiting;
        });
    }

    private static void inTransaction(Runnable work) {
        bean(TransactionTemplate.class).executeWithoutResult(transaction -> work.run());
    }
}
