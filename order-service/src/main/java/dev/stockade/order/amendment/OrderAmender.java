package dev.stockade.order.amendment;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.report.Earning;
import dev.stockade.order.report.Revenue;
import dev.stockade.order.store.Fulfilment;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.IdempotencyKey;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * A part refund or an exchange takes three steps, as a payment does: it is stored; the hold is amended; and the order follows.
 * An order has one under way at a time, and no parcel leaves meanwhile. A provider's money moves afterwards.
 */
@Component
public record OrderAmender(
        Orders orders,
        OrderEdits edits,
        OrderEvents events,
        Amendments amendments,
        Revenue revenue,
        ProviderPayments atProvider,
        InventoryClient inventory,
        HoldChanges changes,
        TransactionTemplate transaction) {
    private static final int MAX_PER_ORDER = 100;

    /** How many of other people's amendments a call finishes before its own. */
    private static final int MAX_AHEAD = 5;

    Outcome refund(UUID orderId, IdempotencyKey key, RefundForm form, Actor actor) {
        String fingerprint = Digests.hex(form.toString());
        return make(
                orderId,
                key.value(),
                fingerprint,
                (order, id) -> new Amendment(
                        id, form.against(order, actor.name()), fingerprint, form.amount(), form.reason(), null));
    }

    Outcome exchange(UUID orderId, IdempotencyKey key, HoldAmendment.Exchange exchange, Actor actor) {
        String fingerprint = Digests.hex(exchange.toString());
        return make(
                orderId,
                key.value(),
                fingerprint,
                (order, id) -> new Amendment(
                        id,
                        new HoldAmendment(orderId, UUID.randomUUID(), List.of(), exchange, false, actor.name()),
                        fingerprint,
                        0,
                        null,
                        null));
    }

    /** Refunds all that is left and puts the units back on sale, unless a parcel has left. It does so once for each {@code cause}. */
    public Outcome refundUnsent(UUID orderId, UUID cause, String reason, Actor actor) {
        return make(orderId, "\t" + cause, "", (order, id) -> {
            if (order.fulfilment().hasBegun()) {
                throw ErrorCode.ALREADY_FULFILLED.raise("A parcel has left.");
            }
            var units = order.unsent().stream()
                    .map(item -> new HoldAmendment.Return(item.sku(), item.quantity(), true))
                    .toList();
            var form = new RefundForm(order.total() - order.refunded(), units, reason);
            return new Amendment(id, form.against(order, actor.name()), "", form.amount(), reason, null);
        });
    }

    /** Records money that the provider has returned by itself, as far as the order has any left. No caller's key can hold a tab. */
    public void recordProviderRefund(UUID orderId, String provider, String refundId, long amount) {
        var unused = make(orderId, "\t" + refundId, "", (order, id) -> {
            var form = new RefundForm(Math.min(amount, order.total() - order.refunded()), List.of(), refundId);
            return new Amendment(id, form.against(order, provider), "", form.amount(), null, refundId);
        });
    }

    /** Finishes whatever a crash has left between the steps. */
    @Bean
    Loop unfinishedAmendmentsLoop() {
        return Loop.draining(
                "unfinished-amendments",
                Duration.ofMillis(500),
                () -> amendments.claimOverdue().map(this::finish).isPresent());
    }

    private Outcome make(UUID orderId, String key, String fingerprint, BiFunction<Order, String, Amendment> plan) {
        String id = Digests.hex(orderId.toString(), key);
        for (int ahead = 0; ahead <= MAX_AHEAD; ahead++) {
            Amendment next =
                    requireNonNull(transaction.execute(status -> receive(orders.lock(orderId), id, fingerprint, plan)));
            Outcome outcome = finish(next);
            if (next.id().equals(id)) {
                return outcome;
            }
        }
        throw Refusal.BUSY.raise();
    }

    /** The first step. Gives the amendment with this id, or another that must be finished before it. */
    private Amendment receive(Order order, String id, String fingerprint, BiFunction<Order, String, Amendment> plan) {
        var earlier = amendments.find(id);
        if (earlier.isPresent() && !earlier.get().fingerprint().equals(fingerprint)) {
            throw Refusal.KEY_REUSED.raise();
        }
        return earlier.or(() -> amendments.unfinishedOf(order.id())).orElseGet(() -> {
            Amendment amendment = plan.apply(order, id);
            if (order.status() != Order.Status.PAID) {
                throw order.status()
                        .refusal(ErrorCode.NOT_PAID, "There is nothing to refund or exchange.")
                        .raise();
            }
            if (amendment.providerRefund() == null
                    && !amendment.request().closes()
                    && amendments.count(order.id()) >= MAX_PER_ORDER) {
                throw Inputs.invalid("An order has at most " + MAX_PER_ORDER
                        + " part refunds and exchanges. Refund the rest of it at once.");
            }
            amendments.add(amendment);
            edits.markAmending(order.id(), id);
            return amendment;
        });
    }

    /** The second and third steps. Safe to repeat, and for two instances at once. */
    private Outcome finish(Amendment amendment) {
        HoldOutcome outcome = inventory.amend(amendment.request());
        Outcome stored = changes.record(List.of(outcome), List.of()).get(0);
        transaction.executeWithoutResult(status -> {
            Order order = orders.lock(amendment.orderId());
            if (outcome instanceof HoldOutcome.Found found) {
                if (amendments.markMade(amendment)) {
                    follow(order, found.hold().lines(), amendment);
                }
            } else if (amendments.drop(amendment)) {
                edits.markAmending(order.id(), null);
            }
        });
        return stored instanceof Outcome.Refused ? stored : new Outcome.Accepted(orders.get(amendment.orderId()));
    }

    private void follow(Order order, List<Hold.Line> lines, Amendment amendment) {
        UUID id = order.id();
        String actor = amendment.request().by();
        boolean isExchange = amendment.request().exchange() != null;
        long refunded = order.partRefunded() + amendment.amount();
        events.keepAsItStands(id);
        if (order.status() == Order.Status.PAID) {
            revenue.recount(id, Earning.of(lines, order.charges(), refunded));
        }
        edits.amend(id, lines, refunded, order.fulfilment().after(order.lines(), lines, isExchange));
        edits.markAmending(id, null);
        if (!amendment.request().closes()) {
            events.append(id, isExchange ? OrderEvents.Type.EXCHANGED : OrderEvents.Type.PART_REFUNDED, actor);
        }
        // The provider does not say which units its refund was for.
        if (amendment.providerRefund() != null
                && !order.unsent().isEmpty()
                && order.fulfilment().stopped() == null) {
            edits.stop(id, Fulfilment.Stop.REFUND);
            events.append(id, OrderEvents.Type.STOPPED, actor);
        }
        if (amendment.amount() > 0) {
            atProvider.wake(id);
        }
    }
}
