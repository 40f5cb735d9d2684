package dev.stockade.order.report;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Charges;
import dev.stockade.support.Inputs;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What an order adds to the revenue of one product in one sale. Touches no store. */
public record Earning(String saleKey, String productKey, long amount) {
    /**
     * Refunds, less any tax that was added to the prices, come off the goods until nothing is left of those. The rest is shared
     * among the lines by the worth of the units that were kept, to the minor unit.
     */
    public static List<Earning> of(List<Hold.Line> lines, @Nullable Charges charges, long refunded) {
        long offGoods = refunded - (charges == null || charges.taxIncluded() ? 0 : charges.taxIn(refunded));
        long left = Math.max(0, worthOf(lines, Hold.Line::quantity) - offGoods);
        ToIntFunction<Hold.Line> units = worthOf(lines, Hold.Line::kept) > 0 ? Hold.Line::kept : Hold.Line::quantity;
        long worthLeft = worthOf(lines, units);
        var earnings = new ArrayList<Earning>();
        for (Hold.Line line : lines) {
            long worth = worthOf(List.of(line), units);
            long share = worth == worthLeft
                    ? left
                    : BigInteger.valueOf(left)
                            .multiply(BigInteger.valueOf(worth))
                            .divide(BigInteger.valueOf(worthLeft))
                            .longValueExact();
            earnings.add(new Earning(line.sale(), Inputs.keyOf(line.sku()), share));
            left -= share;
            worthLeft -= worth;
        }
        return earnings;
    }

    Earning negated() {
        return new Earning(saleKey, productKey, -amount);
    }

    private static long worthOf(List<Hold.Line> lines, ToIntFunction<Hold.Line> units) {
        long worth = 0;
        for (Hold.Line line : lines) {
            worth += (long) line.price() * units.applyAsInt(line);
        }
        return worth;
    }
}
