package dev.stockade.order.audit;

import dev.stockade.contracts.Finding;
import dev.stockade.contracts.Hold;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Inputs;
import dev.stockade.support.sql.ByteLimit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Compares orders with their holds while both are changing. */
@Component
record OrderCheck(Orders orders, InventoryClient inventory) {

    List<Finding> of(Collection<UUID> ids) {
        var found = orders.summaries(ids);
        return ByteLimit.BATCH.inParts(
                ids,
                id -> found.containsKey(id) ? found.get(id).bytes() : Inputs.MAX_LINES * Inputs.MAX_LINE_BYTES,
                this::compare);
    }

    /** A difference counts only if the ledger has no change on its way, and the order stood still while it was read. */
    private List<Finding> compare(List<UUID> ids) {
        var before = orders.byId(ids);
        var holds = new HashMap<UUID, Hold>();
        var suspects = new LinkedHashSet<>(ids);
        for (var standing : inventory.lookUp(ids)) {
            Hold hold = standing.hold();
            holds.put(hold.id(), hold);
            Order order = before.get(hold.id());
            if (standing.inFlight() || (order != null && (order.amending() || order.agreesWith(hold)))) {
                suspects.remove(hold.id());
            }
        }
        // With neither an order nor a hold, there is nothing to disagree.
        suspects.removeIf(id -> !before.containsKey(id) && !holds.containsKey(id));
        var after = orders.byId(suspects);
        return suspects.stream()
                .filter(id -> Objects.equals(before.get(id), after.get(id)))
                .map(id -> new Finding("orders", null, id, describe(before.get(id), holds.get(id))))
                .toList();
    }

    private static String describe(@Nullable Order stored, @Nullable Hold hold) {
        if (stored == null) {
            return "The hold has no order.";
        }
        if (hold == null) {
            return "The order has no hold.";
        }
        Order.Status expected = Order.Status.of(hold.state().status());
        return stored.status() == expected
                ? "The order's details differ from its hold's."
                : "The order is " + stored.status() + ", but its hold makes it " + expected + ".";
    }
}
