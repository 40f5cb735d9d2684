package dev.stockade.inventory.hold;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.BuyerUnits.Tally;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.support.Inputs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What changes of holds do to the stock and to their buyers' tallies. Touches no store. */
public record HoldEffects(List<Movement> movements, Map<Account, Tally> tallies) {

    public HoldEffects() {
        this(new ArrayList<>(), new HashMap<>());
    }

    public void addNew(Hold hold) {
        add(hold, Movement.Kind.HELD, new Tally(1, 1, 0));
        addChange(hold);
    }

    /** For a hold that has just reached its state. A release by anyone but the buyer is not held against the buyer. */
    void addChange(Hold hold) {
        Hold.State state = hold.state();
        switch (state.status()) {
            case HELD -> {}
            case CONFIRMED -> add(hold, Movement.Kind.SOLD, new Tally(0, -1, 0));
            case EXPIRED -> add(hold, Movement.Kind.EXPIRED, new Tally(-1, -1, 1));
            case RELEASED ->
                add(
                        hold,
                        Movement.Kind.CANCELLED,
                        new Tally(-1, -1, requireNonNull(state.closed()).by().equals(Hold.BUYER) ? 1 : 0));
            case RETURNED ->
                add(hold, state.restocked() ? Movement.Kind.RESTOCKED : Movement.Kind.WRITTEN_OFF, new Tally(-1, 0, 0));
        }
    }

    /** Some of a confirmed hold's units come back. */
    void addReturn(Hold hold, Hold.Line line, int units, boolean restock) {
        move(hold, line, restock ? Movement.Kind.RESTOCKED : Movement.Kind.WRITTEN_OFF, units);
        tallies.merge(new Account(line.sale(), hold.buyerId()), new Tally(-units, 0, 0), Tally::plus);
    }

    /** A confirmed hold gains units. */
    void addReplacement(Hold hold, Hold.Line line, int units) {
        move(hold, line, Movement.Kind.HELD, units);
        move(hold, line, Movement.Kind.SOLD, units);
        tallies.merge(new Account(line.sale(), hold.buyerId()), new Tally(units, 0, 0), Tally::plus);
    }

    private void move(Hold hold, Hold.Line line, Movement.Kind kind, int units) {
        movements.add(new Movement(Inputs.keyOf(line.sku()), line.sale(), kind, units, line.price(), hold.id(), null));
    }

    /** In each of the hold's sales, {@code each.units()} counts for every unit, and the rest of it once. */
    private void add(Hold hold, Movement.Kind kind, Tally each) {
        var units = new HashMap<String, Long>();
        for (Hold.Line line : hold.lines()) {
            if (line.kept() > 0) {
                move(hold, line, kind, line.kept());
            }
            units.merge(line.sale(), each.units() * line.kept(), Long::sum);
        }
        units.forEach((sale, sum) -> tallies.merge(
                new Account(sale, hold.buyerId()), new Tally(sum, each.openHolds(), each.unpaid()), Tally::plus));
    }
}
