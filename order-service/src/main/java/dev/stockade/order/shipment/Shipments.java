package dev.stockade.order.shipment;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.order.store.Fulfilment;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.servlet.Actor;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Lets parcels go, and stops them. The order's row lock settles that against a new address, a refund or a dispute. */
@Component
@Transactional
public class Shipments {
    private final Orders orders;
    private final OrderEdits edits;
    private final OrderEvents events;

    Shipments(Orders orders, OrderEdits edits, OrderEvents events) {
        this.orders = orders;
        this.edits = edits;
        this.events = events;
    }

    Outcome fulfil(UUID id, Parcel parcel, Actor actor) {
        Order order = orders.lock(id);
        var refusal = parcel.refusalFor(order);
        if (refusal.isPresent()) {
            return new Outcome.Refused(refusal.get());
        }
        if (!parcel.hasLeftWith(order)) {
            edits.fulfil(id, parcel.reference(), parcel.trackingUrl());
            events.append(id, OrderEvents.Type.FULFILLED, actor.name());
        }
        return new Outcome.Accepted(orders.get(id));
    }

    public void stopForDispute(UUID id, String provider) {
        if (edits.stop(id, Fulfilment.Stop.DISPUTE)) {
            events.append(id, OrderEvents.Type.STOPPED, provider);
        }
    }

    Order resume(UUID id, Actor actor) {
        if (edits.stop(id, null)) {
            events.append(id, OrderEvents.Type.RESUMED, actor.name());
        }
        return orders.get(id);
    }
}
