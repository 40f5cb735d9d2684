package dev.stockade.order.bulk;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Entrant;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.amendment.OrderAmender;
import dev.stockade.order.entrants.EntrantClient;
import dev.stockade.order.lifecycle.OrderActions;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Loop;
import dev.stockade.support.Outages;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Carries bulk actions out. Every buyer leaves the queue before any order ends, so that the freed units go to none of them.
 * Each step is safe to repeat after a crash, or beside another instance.
 */
@Component
record BulkWork(
        BulkActions actions,
        BulkOrders theirOrders,
        EntrantClient inventory,
        Orders orders,
        OrderActions holds,
        OrderAmender amender) {

    private static final Logger log = LoggerFactory.getLogger(BulkWork.class);

    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final int ORDERS_PER_STEP = 25;

    /** For a checkout that was under way at the removal to be stored, and for every gateway to hear of the blocks. */
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(3);

    private static final Duration IDLE = Duration.ofMillis(500);
    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(4);

    /** An order is not ended while its card is being charged. These wait for that as long as a hold does. */
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(3);

    private static final int MAX_TRIES = 200;

    @Bean
    Loop bulkActionsLoop() {
        return Loop.draining("bulk-actions", IDLE, () -> {
            var claimed = actions.claim(LEASE);
            claimed.ifPresent(this::advance);
            return claimed.isPresent();
        });
    }

    private void advance(BulkAction action) {
        UUID id = action.id();
        if (action.removedAt() == null) {
            var everyone = new Entrant.Selection(action.sale(), actions.buyerIds(id));
            var hadPlaces = action.remove() ? inventory.remove(everyone) : List.<String>of();
            if (action.refund()) {
                theirOrders.collect(action, action.now());
            }
            actions.markRemoved(id, hadPlaces);
            actions.goOnAfter(id, Duration.ZERO);
            return;
        }
        var due = theirOrders.due(id, ORDERS_PER_STEP);
        due.forEach(order -> settle(action, order));
        if (due.isEmpty() && isComplete(action, action.removedAt().plus(TIME_TO_SETTLE))) {
            actions.finish(id);
        } else {
            actions.goOnAfter(id, due.isEmpty() ? IDLE : Duration.ZERO);
        }
    }

    private boolean isComplete(BulkAction action, Instant settled) {
        if (!action.refund()) {
            return true;
        }
        theirOrders.collect(action, settled);
        return action.now().isAfter(settled) && !theirOrders.anyPending(action.id());
    }

    private void settle(BulkAction action, BulkOrders.Due due) {
        Order order = orders.get(due.orderId());
        if (outcomeOf(order) == null) {
            tryToEnd(order, action);
            order = orders.get(due.orderId());
        }
        BulkAction.Outcome outcome = outcomeOf(order);
        if (outcome == null && due.tries() < MAX_TRIES) {
            theirOrders.tryAgainAfter(action.id(), due, BETWEEN_TRIES);
        } else {
            theirOrders.end(
                    action.id(),
                    due,
                    requireNonNullElse(outcome, BulkAction.Outcome.FAILED),
                    order.refunded() - due.refundedBefore());
        }
    }

    /** Whatever the answer, the order is read again. An outage ends the step, and counts as no try. */
    private void tryToEnd(Order order, BulkAction action) {
        var actor = new Actor(action.actor());
        try {
            var unused = order.status() == Order.Status.PAID
                    ? amender.refundUnsent(order.id(), action.id(), action.reason(), actor)
                    : holds.apply(order.id(), new HoldCommand.Release(), actor, Deadline.in(TIME_TO_CANCEL));
        } catch (RuntimeException failure) {
            if (Outages.explain(failure)) {
                throw failure;
            }
            log.warn("Bulk action {} could not end order {}: {}", action.id(), order.id(), failure.toString());
        }
    }

    private static BulkAction.@Nullable Outcome outcomeOf(Order order) {
        return switch (order.status()) {
            case PENDING_PAYMENT -> null;
            case PAID -> order.fulfilment().hasBegun() ? BulkAction.Outcome.SENT : null;
            case CANCELLED, EXPIRED -> BulkAction.Outcome.CANCELLED;
            case REFUNDED -> BulkAction.Outcome.REFUNDED;
        };
    }
}
