package dev.stockade.inventory.hold;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an amendment does to a confirmed hold. Touches no store, and throws the refusal if it cannot be made. */
final class AmendmentRules {
    /** Some units of a line, which is given as it stood. */
    private record Taken(Hold.Line line, int units) {}

    private final Hold hold;
    private final HoldEffects effects;
    private final List<Hold.Line> lines;

    private AmendmentRules(Hold hold, HoldEffects effects) {
        this.hold = hold;
        this.effects = effects;
        this.lines = new ArrayList<>(hold.lines());
    }

    /** {@code stock} has the product that an exchange asks for, if there is one. */
    static Hold amend(
            Hold hold, HoldAmendment amendment, Map<String, Product> stock, Instant now, HoldEffects effects) {
        if (hold.state().status() != Hold.Status.CONFIRMED) {
            throw ErrorCode.NOT_PAID.raise("Only a paid order can be changed, and this one no longer is.");
        }
        var rules = new AmendmentRules(hold, effects);
        for (var each : amendment.returns()) {
            rules.take(each.sku(), each.quantity(), each.restock(), true);
        }
        if (amendment.exchange() != null) {
            rules.exchange(
                    amendment.exchange(),
                    stock.get(Inputs.keyOf(amendment.exchange().to())));
        }
        if (!amendment.closes()) {
            return hold.with(rules.lines, HoldLifecycle.amended(hold.state()));
        }
        boolean restocked = rules.lines.stream().allMatch(line -> line.kept() == 0)
                && !amendment.returns().isEmpty()
                && amendment.returns().stream().allMatch(HoldAmendment.Return::restock);
        Hold closed = hold.with(
                rules.lines,
                HoldLifecycle.closed(
                        hold.state(), Hold.Status.RETURNED, new Hold.Mark(now, amendment.by()), restocked));
        effects.addChange(closed);
        return closed;
    }

    /** The new units keep the price and the sale of those that they replace. */
    private void exchange(HoldAmendment.Exchange exchange, @Nullable Product wanted) {
        if (wanted == null) {
            throw Refusal.unknownProduct(exchange.to()).raise();
        }
        for (Taken taken : take(exchange.from(), exchange.quantity(), exchange.restock(), false)) {
            Hold.Line old = taken.line();
            var added = new Hold.Line(
                    wanted.sku(),
                    wanted.name(),
                    wanted.optionsOfLine(),
                    old.price(),
                    taken.units(),
                    old.sale(),
                    old.ships(),
                    null);
            effects.addReplacement(hold, added, taken.units());
            add(added);
        }
        if (wanted.available() < exchange.quantity()) {
            throw ErrorCode.SOLD_OUT
                    .because(wanted.sku() + " has " + wanted.available() + " available.", wanted.sku())
                    .raise();
        }
        lines.forEach(line -> Inputs.within("The quantity of " + line.sku(), line.quantity(), 1, Inputs.MAX_QUANTITY));
        Inputs.within("The number of the order's lines", lines.size(), 1, Inputs.MAX_LINES);
    }

    /** Units that are returned stay on their line, and those that are exchanged leave it. */
    private List<Taken> take(String sku, int quantity, boolean restock, boolean stayOnLine) {
        var taken = new ArrayList<Taken>();
        int left = quantity;
        for (int i = 0; i < lines.size(); i++) {
            Hold.Line line = lines.get(i);
            int units = line.sku().equalsIgnoreCase(sku) ? Math.min(left, line.kept()) : 0;
            if (units > 0) {
                lines.set(
                        i, line.withUnits(stayOnLine ? line.quantity() : line.quantity() - units, line.kept() - units));
                effects.addReturn(hold, line, units, restock);
                taken.add(new Taken(line, units));
                left -= units;
            }
        }
        if (left > 0) {
            throw ErrorCode.INVALID_REQUEST
                    .because("The order has " + (quantity - left) + " of " + sku + " left, not " + quantity + ".", sku)
                    .raise();
        }
        lines.removeIf(line -> line.quantity() == 0);
        return taken;
    }

    private void add(Hold.Line added) {
        for (int i = 0; i < lines.size(); i++) {
            Hold.Line line = lines.get(i);
            if (line.sku().equals(added.sku())
                    && line.price() == added.price()
                    && line.sale().equals(added.sale())) {
                lines.set(i, line.withUnits(line.quantity() + added.quantity(), line.kept() + added.quantity()));
                return;
            }
        }
        lines.add(added);
    }
}
