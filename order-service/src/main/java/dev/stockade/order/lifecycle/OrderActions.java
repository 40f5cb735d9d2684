package dev.stockade.order.lifecycle;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.inventory.InventoryClient;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Cancels, extends, refunds and fulfils. All but the last move stock on the same hot rows as checkouts, so they travel in batches. */
@Component
class OrderActions implements AutoCloseable {

    private final Orders orders;
    private final OrderEvents events;
    private final Batcher<HoldCommand, Outcome> batcher;

    OrderActions(
            Orders orders, OrderEvents events, InventoryClient inventory, HoldChanges changes, MeterRegistry meters) {
        this.orders = orders;
        this.events = events;
        this.batcher = new Batcher<>(
                "settlement",
                Batcher.Limits.STANDARD,
                command -> List.of(),
                batch -> orders.inParts(batch, HoldCommand::id, (part, found) -> {
                    var holds = inventory.apply(part);
                    var stored = changes.record(holds);
                    return IntStream.range(0, part.size())
                            .mapToObj(i -> answer(part.get(i).action(), holds.get(i), stored.get(i)))
                            .toList();
                }),
                meters);
    }

    Outcome apply(UUID id, HoldCommand.Action action, Actor actor, Deadline deadline) {
        return batcher.submit(new HoldCommand(id, action, actor.name(), Trace.current()), deadline);
    }

    @Transactional
    Outcome fulfil(UUID id, String reference, Actor actor) {
        if (orders.fulfil(id, reference)) {
            events.append(List.of(new OrderEvents.Happened(id, OrderEvents.Type.FULFILLED, actor.name())));
        }
        Order order = orders.find(id).orElseThrow(Refusal.UNKNOWN_ORDER::raise);
        if (order.status() != Order.Status.PAID || order.fulfilledAt() == null) {
            return new Outcome.Refused(order.status().refusal(ErrorCode.NOT_PAID, "Do not ship it."));
        }
        return reference.equals(order.fulfilmentReference())
                ? new Outcome.Accepted(order)
                : new Outcome.Refused(order.status()
                        .refusal(
                                ErrorCode.ALREADY_FULFILLED,
                                "It was sent as " + order.fulfilmentReference() + ". Do not ship it again."));
    }

    private static Outcome answer(HoldCommand.Action action, HoldOutcome outcome, Outcome stored) {
        if (!(outcome instanceof HoldOutcome.Found found)) {
            return stored;
        }
        return refusalOf(
                        action,
                        Order.of(found.hold(), null),
                        found.hold().state().restocked())
                .<Outcome>map(Outcome.Refused::new)
                .orElse(stored);
    }

    /** An action has succeeded, now or before, if the order stands as the action would leave it. */
    private static Optional<Refusal> refusalOf(HoldCommand.Action action, Order order, boolean restocked) {
        Order.Status status = order.status();
        if (action instanceof HoldCommand.ReturnUnits refund) {
            if (status != Order.Status.REFUNDED) {
                return Optional.of(order.status().refusal(ErrorCode.NOT_PAID, "There is nothing to refund."));
            }
            return refund.restock() == restocked
                    ? Optional.empty()
                    : Optional.of(order.status()
                            .refusal(
                                    ErrorCode.ALREADY_REFUNDED,
                                    "Its units were " + (restocked ? "restocked" : "written off")
                                            + ". Correct the stock with an adjustment."));
        }
        return Optional.ofNullable(
                action instanceof HoldCommand.Extend
                        ? switch (status) {
                            case PENDING_PAYMENT -> null;
                            case PAID, REFUNDED ->
                                order.status().refusal(ErrorCode.ALREADY_PAID, "Do not start another payment.");
                            case CANCELLED, EXPIRED ->
                                order.status().refusal(ErrorCode.ORDER_CLOSED, "Do not start a payment.");
                        }
                        : switch (status) {
                            case CANCELLED -> null;
                            case PENDING_PAYMENT ->
                                order.status()
                                        .refusal(
                                                ErrorCode.ORDER_CLOSED,
                                                "Its payment has started, so it can no longer be cancelled.");
                            case PAID, REFUNDED, EXPIRED ->
                                order.status().refusal(ErrorCode.ORDER_CLOSED, "It cannot be cancelled.");
                        });
    }

    @Override
    public void close() {
        batcher.close();
    }
}
