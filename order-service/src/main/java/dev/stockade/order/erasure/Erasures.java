package dev.stockade.order.erasure;

import dev.stockade.contracts.BuyerAlias;
import dev.stockade.contracts.CartContents;
import dev.stockade.order.access.BlockedBuyers;
import dev.stockade.order.clients.BuyerIdClient;
import dev.stockade.order.clients.CartClient;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Loop;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * Erases a buyer from all three services. Their orders stay, under a random alias, with their amounts and without anything
 * that was typed about the person. The alias is stored first, so that any instance can finish what a crash has left.
 */
@RestController
record Erasures(
        BuyerIdClient inventory,
        CartClient carts,
        OrderSearch search,
        BlockedBuyers blocks,
        ChangeLog log,
        JdbcClient jdbc,
        TransactionTemplate transaction) {
    record Form(String buyerId) {
        Form {
            Inputs.buyerId(buyerId);
        }
    }

    record Erased(long orders) {}

    private record Erasure(String buyerId, String alias, String actor) {}

    private static final String PREFIX = "erased-";
    private static final String TIME_TO_FINISH = "now() + interval '10 seconds'";

    private static final String THEIRS = "any(array(select id from orders where buyer_id = :alias))";

    private static final List<String> STATEMENTS = List.of(
            "update amendment set reason = null, fingerprint = '' where order_id = " + THEIRS,
            "update provider_payment set page_url = null, failure = null, card = null where order_id = " + THEIRS,
            "update bulk_action set reason = '(erased)' where id = any(array(select action from bulk_buyer where buyer_id = :buyer))",
            "update bulk_buyer set buyer_id = :alias where buyer_id = :buyer",
            "delete from mail where buyer_id = :buyer",
            "delete from sign_in_request where buyer_id = :buyer",
            "delete from account where buyer_id = :buyer");

    @PostMapping("/api/admin/erasures")
    Erased erase(@RequestBody Form form, Actor actor) {
        if (form.buyerId().matches(PREFIX + "[-\\p{XDigit}]{36}")) {
            return new Erased(0);
        }
        requireNothingOpen(form.buyerId());
        return finish(jdbc.sql("insert into erasure values (?, ?, ?, " + TIME_TO_FINISH
                                + ") on conflict (buyer_id) do update set due_at = excluded.due_at returning *")
                        .params(form.buyerId(), PREFIX + UUID.randomUUID(), actor.name())
                        .query(Erasure.class)
                        .single())
                .orElseThrow(() -> ErrorCode.BUSY.raise(
                        "The buyer has just ordered again. Send the same request again in a moment."));
    }

    @Bean
    Loop unfinishedErasuresLoop() {
        return Loop.every(
                "unfinished-erasures",
                Duration.ofSeconds(2),
                () -> jdbc.sql(
                                "update erasure set due_at = " + TIME_TO_FINISH
                                        + " where buyer_id = (select min(buyer_id) from erasure where due_at < now()) returning *")
                        .query(Erasure.class)
                        .optional()
                        .ifPresent(this::finish));
    }

    private void requireNothingOpen(String buyerId) {
        for (Order.Status status : List.of(Order.Status.PENDING_PAYMENT, Order.Status.PAID)) {
            String cursor = null;
            do {
                Page<Order> page =
                        search.list(OrderFilter.ofBuyer(buyerId, status.name()), new Paging(cursor, Paging.MAX_LIMIT));
                for (Order order : page.items()) {
                    if (status == Order.Status.PENDING_PAYMENT
                            || (order.ships() != null && !order.unsent().isEmpty())) {
                        throw ErrorCode.IN_USE.raise("Order " + order.id() + " is still to be "
                                + (status == Order.Status.PAID
                                        ? "shipped. Ship or refund it first."
                                        : "paid. Cancel it, or wait for it to end."));
                    }
                }
                cursor = page.next();
            } while (cursor != null);
        }
    }

    /** Empty, and given up, if the buyer has ordered since the check. */
    private Optional<Erased> finish(Erasure erasure) {
        var names = Map.of("buyer", erasure.buyerId(), "alias", erasure.alias());
        var ids = jdbc.sql("select id::text from orders where buyer_id in (:buyer, :alias)")
                .params(names)
                .query((row, n) -> row.getString(1))
                .list();
        carts.delete(new CartContents.Owner(erasure.buyerId()));
        boolean replaced = inventory.replace(new BuyerAlias(erasure.buyerId(), erasure.alias(), ids.size()));
        transaction.executeWithoutResult(status -> {
            if (jdbc.sql("delete from erasure where buyer_id = :buyer and alias = :alias")
                                    .params(names)
                                    .update()
                            == 1
                    && replaced) {
                forget(erasure, names, ids);
            }
        });
        return replaced ? Optional.of(new Erased(ids.size())) : Optional.empty();
    }

    private void forget(Erasure erasure, Map<String, String> names, List<String> orderIds) {
        // Waits for mail that is being queued from the orders as they were.
        jdbc.sql("select from bookmark where name = 'mail' for update").query(row -> {});
        int changed =
                jdbc.sql("""
                        update orders set buyer_id = :alias, metadata = null, delivery = null, search_words = null, address_key = null,
                            tracking_url = null,
                                          changed_xid = pg_current_xact_id()
                        where id = any(:ids::uuid[])
                        """).params(names).param("ids", Sql.array(orderIds)).update();
        for (String statement : STATEMENTS) {
            changed += jdbc.sql(statement).params(names).update();
        }
        changed += blocks.forget(erasure.buyerId(), erasure.alias());
        if (changed > 0) {
            log.record(new Actor(erasure.actor()), "buyer.erased", erasure.alias(), "");
        }
    }
}
