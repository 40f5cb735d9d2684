package dev.stockade.order.lifecycle;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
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
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Cancels, extends and refunds. These move stock on the same hot rows as checkouts, so they travel in batches. */
@Component
public class OrderActions {

    private final Orders orders;
    private final OrderEdits edits;
    private final Batcher<HoldCommand, Outcome> batcher;

    OrderActions(
            Orders orders, OrderEdits edits, InventoryClient inventory, HoldChanges changes, MeterRegistry meters) {
        this.orders = orders;
        this.edits = edits;
        this.batcher = new Batcher<>(
                "settlement",
                batch -> orders.inParts(batch, HoldCommand::id, (part, found) -> {
                    var holds = inventory.apply(part);
                    var stored = changes.record(holds, List.of());
                    return IntStream.range(0, part.size())
                            .mapToObj(i -> answer(part.get(i).action(), holds.get(i), stored.get(i)))
                            .toList();
                }),
                meters);
    }

    public Outcome apply(UUID id, HoldCommand.Action action, Actor actor, Deadline deadline) {
        return batcher.submit(new HoldCommand(id, action, actor.name(), Trace.current()), deadline);
    }

    /** An extension starts a payment, so it needs the total to be known, and fixes it. */
    Outcome extend(UUID id, int seconds, Actor actor, Deadline deadline) {
        Order.Summary order = Optional.ofNullable(orders.summaries(List.of(id)).get(id))
                .map(Orders.Sized::summary)
                .orElse(null);
        if (order != null && order.needsAddress()) {
            return new Outcome.Refused(
                    ErrorCode.DELIVERY_NEEDED.because("The order has no address yet. Do not start a payment."));
        }
        if (order != null
                && order.addressed()
                && edits.fixTotals(Map.of(id, order.total())).isEmpty()) {
            throw Refusal.BUSY.raise();
        }
        return apply(id, new HoldCommand.Extend(seconds), actor, deadline);
    }

    /** An action has succeeded, now or before, if the hold stands as the action would leave it. */
    private static Outcome answer(HoldCommand.Action action, HoldOutcome outcome, Outcome stored) {
        if (!(outcome instanceof HoldOutcome.Found found)) {
            return stored;
        }
        var status = Order.Status.of(found.hold().state().status());
        Refusal refusal;
        if (action instanceof HoldCommand.ReturnUnits refund) {
            refusal = refusalOfRefund(
                    status, refund.restock(), found.hold().state().restocked());
        } else {
            refusal = action instanceof HoldCommand.Extend ? refusalOfExtension(status) : refusalOfCancel(status);
        }
        return refusal == null ? stored : new Outcome.Refused(refusal);
    }

    private static @Nullable Refusal refusalOfRefund(Order.Status status, boolean restock, boolean restocked) {
        if (status != Order.Status.REFUNDED) {
            return status.refusal(ErrorCode.NOT_PAID, "There is nothing to refund.");
        }
        String advice = "Its units were " + (restocked ? "restocked" : "written off")
                + ". Correct the stock with an adjustment.";
        return restock == restocked ? null : status.refusal(ErrorCode.ALREADY_REFUNDED, advice);
    }

    private static @Nullable Refusal refusalOfExtension(Order.Status status) {
        return switch (status) {
            case PENDING_PAYMENT -> null;
            case PAID, REFUNDED -> status.refusal(ErrorCode.ALREADY_PAID, "Do not start another payment.");
            case CANCELLED, EXPIRED -> status.refusal(ErrorCode.ORDER_CLOSED, "Do not start a payment.");
        };
    }

    private static @Nullable Refusal refusalOfCancel(Order.Status status) {
        return switch (status) {
            case CANCELLED -> null;
            case PENDING_PAYMENT ->
                status.refusal(ErrorCode.ORDER_CLOSED, "Its payment has started, so it can no longer be cancelled.");
            case PAID, REFUNDED, EXPIRED -> status.refusal(ErrorCode.ORDER_CLOSED, "It cannot be cancelled.");
        };
    }
}
