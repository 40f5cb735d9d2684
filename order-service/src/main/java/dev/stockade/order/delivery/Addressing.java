package dev.stockade.order.delivery;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Charges;
import dev.stockade.order.store.Delivery;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Actor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Gives an order its address, and with that its shipping, tax and total. */
@Component
record Addressing(
        Orders orders,
        OrderEdits edits,
        OrderEvents events,
        Zones zones,
        HoldChanges changes,
        TransactionTemplate transaction) {
    /** Each address is an event, and may keep a copy of the order's lines. */
    private static final int MAX_EVENTS_FOR_A_BUYER = 30;

    /** {@code terms} are those that the caller has accepted, if any. */
    Order address(UUID id, Delivery delivery, Actor actor, @Nullable String terms) {
        var known = zones.all().stream().map(Zones.Stored::zone).toList();
        Order order = requireNonNull(transaction.execute(status -> {
            store(orders.lock(id), delivery, known, actor);
            if (terms != null) {
                edits.acceptTerms(List.of(id), terms);
            }
            return orders.get(id);
        }));
        if (order.status() != Order.Status.PENDING_PAYMENT || order.total() > 0) {
            return order;
        }
        changes.apply(List.of(new HoldCommand(id, new HoldCommand.Confirm(), Hold.SYSTEM, Trace.current())));
        return orders.get(id);
    }

    private void store(Order order, Delivery delivery, List<Zone> known, Actor actor) {
        if (delivery.equals(order.delivery())) {
            return;
        }
        boolean byBuyer = actor.name().equals(Hold.BUYER);
        requireOpenToChange(order, byBuyer);
        Charges charges = Zone.forDelivery(delivery, known).chargesFor(order.subtotal());
        if (order.totalFixed() != null) {
            if (byBuyer && charges.total() != order.total() && !inSameRegion(delivery, order.delivery())) {
                throw ErrorCode.TOTAL_FIXED.raise(
                        "A payment has started, and that address would change the total. Ask the shop to change it.");
            }
            charges = requireNonNull(order.charges());
        }
        if (charges.total() != order.total()) {
            events.keepAsItStands(order.id());
        }
        edits.address(order.id(), delivery, charges);
        if (charges.total() == 0) {
            edits.fixTotals(Map.of(order.id(), 0L));
        }
        events.append(order.id(), OrderEvents.Type.ADDRESSED, actor.name());
    }

    private void requireOpenToChange(Order order, boolean byBuyer) {
        if (order.ships() == null) {
            throw Inputs.invalid("This order is of a sale that does not ship, so it takes no address.");
        }
        if (order.closedAt() != null) {
            throw order.status()
                    .refusal(ErrorCode.ORDER_CLOSED, "Its address cannot be changed.")
                    .raise();
        }
        if (order.fulfilment().fulfilledAt() != null) {
            throw order.status()
                    .refusal(ErrorCode.ALREADY_FULFILLED, "Its parcel has left, so its address cannot be changed.")
                    .raise();
        }
        if (byBuyer && events.count(order.id()) >= MAX_EVENTS_FOR_A_BUYER) {
            throw Inputs.invalid("This order has been changed too often. Ask the shop to change its address.");
        }
    }

    private static boolean inSameRegion(Delivery one, @Nullable Delivery other) {
        return other != null && one.country().equals(other.country()) && Objects.equals(one.region(), other.region());
    }
}
