package dev.stockade.order.amendment;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.contracts.Item;
import dev.stockade.order.store.Order;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** {@code lines} are the units that come off the order. */
public record RefundForm(Long amount, List<HoldAmendment.Return> lines, String reason) {
    public RefundForm {
        lines = requireNonNullElse(lines, List.of());
        Inputs.within("amount", amount, lines.isEmpty() ? 1 : 0, Inputs.MAX_ORDER_TOTAL);
        Inputs.within("The number of lines", lines.size(), 0, Inputs.MAX_LINES);
        lines.forEach(line -> Inputs.required("Each line", line));
        Inputs.text("reason", reason, Inputs.MAX_NAME_LENGTH);
    }

    /** What this asks of the order's hold. Touches no store. */
    HoldAmendment against(Order order, String actor) {
        long left = order.total() - order.refunded();
        if (amount > left) {
            throw ErrorCode.AMOUNT_MISMATCH.raise("Only " + left + " is left to refund, not " + amount + ".");
        }
        long kept = order.lines().stream().mapToLong(Hold.Line::kept).sum()
                - lines.stream().mapToLong(HoldAmendment.Return::quantity).sum();
        boolean closes = amount == left && (order.total() > 0 || kept == 0);
        var returns = new ArrayList<>(lines);
        // Only of an order that ships is it known which units never left. Any others are written off, which cannot
        // oversell.
        if (closes && order.ships() != null) {
            var named = lines.stream()
                    .collect(Collectors.toMap(
                            line -> Inputs.keyOf(line.sku()), HoldAmendment.Return::quantity, Integer::sum));
            for (Item unsent : order.unsent()) {
                int covered = Math.min(unsent.quantity(), named.getOrDefault(unsent.productKey(), 0));
                named.merge(unsent.productKey(), -covered, Integer::sum);
                if (unsent.quantity() > covered) {
                    returns.add(new HoldAmendment.Return(unsent.sku(), unsent.quantity() - covered, true));
                }
            }
        }
        return new HoldAmendment(order.id(), UUID.randomUUID(), returns, null, closes, actor);
    }
}
