package dev.stockade.order.audit;

import dev.stockade.order.book.Order;
import dev.stockade.order.book.Orders;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.web.Inputs;
import dev.stockade.web.sql.ByteLimit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Compares orders with their reservations while both are changing. */
@Component
class OrderCheck {

    private final Orders orders;
    private final Inventory inventory;

    OrderCheck(Orders orders, Inventory inventory) {
        this.orders = orders;
        this.inventory = inventory;
    }

    List<Finding> of(Collection<UUID> ids) {
        var sizes = orders.sizesOf(ids);
        return ByteLimit.BATCH.inParts(
                ids, id -> sizes.getOrDefault(id, Inputs.MAX_LINES * Inputs.MAX_LINE_BYTES), this::compare);
    }

    /** A difference counts only if the ledger has no change on its way, and the order stood still while it was read. */
    private List<Finding> compare(List<UUID> ids) {
        var before = orders.byId(ids);
        var expected = new HashMap<UUID, Order>();
        var suspects = new TreeSet<>(ids);
        for (var standing : inventory.lookUp(ids)) {
            Order order = standing.reservation().toOrder();
            expected.put(order.id(), order);
            if (standing.inFlight()) {
                suspects.remove(order.id());
            }
        }
        suspects.removeIf(id -> Objects.equals(before.get(id), expected.get(id)));
        var after = orders.byId(suspects);
        return suspects.stream()
                .filter(id -> Objects.equals(before.get(id), after.get(id)))
                .map(id -> new Finding("orders", null, id, describe(before.get(id), expected.get(id))))
                .toList();
    }

    private static String describe(@Nullable Order stored, @Nullable Order reserved) {
        if (stored == null) {
            return "The reservation has no order.";
        }
        if (reserved == null) {
            return "The order has no reservation.";
        }
        return stored.status() == reserved.status()
                ? "The order's details differ from its reservation's."
                : "The order is " + stored.status() + ", but its reservation is " + reserved.status() + ".";
    }
}
