package dev.stockade.inventory.hold;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.Places;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Carries out commands and expiry. A hold's row lock settles races between them, so Redis has no part in it: a counter
 * that misses returned units is corrected by the next buyer who wants them.
 */
@Component
record HoldCommands(
        Holds holds,
        Products products,
        BuyerUnits buyerUnits,
        Places places,
        Movements movements,
        HoldOutbox outbox,
        Transactions transactions) {

    private static final int EXPIRY_BATCH = 500;

    /** One outcome for each command, in their order. */
    List<HoldOutcome> apply(List<HoldCommand> commands) {
        return transactions.pipelined(pipeline -> apply(
                pipeline,
                commands,
                holds.lock(pipeline, commands.stream().map(HoldCommand::id).toList())));
    }

    /** Expires one batch of lapsed holds. True when more may be waiting. */
    boolean expire() {
        return transactions.pipelined(pipeline -> {
            var lapsed = holds.lockLapsed(pipeline, EXPIRY_BATCH);
            apply(pipeline, List.of(), lapsed);
            return !lapsed.holds().isEmpty();
        });
    }

    private List<HoldOutcome> apply(Pipeline pipeline, List<HoldCommand> commands, Holds.Locked locked) {
        var current = new HashMap<UUID, Hold>();
        var changed = new HashMap<UUID, Hold>();
        var effects = new HoldEffects();
        BiFunction<Hold, Hold.State, HoldOutcome> step = (hold, next) -> {
            Hold after = hold.with(next);
            current.put(hold.id(), after);
            if (next.equals(hold.state())) {
                return new HoldOutcome.Unchanged(hold);
            }
            changed.put(hold.id(), after);
            effects.addChange(after);
            return new HoldOutcome.Changed(after);
        };
        for (Hold hold : locked.holds()) {
            var unused = step.apply(hold, HoldLifecycle.at(hold.state(), locked.now()));
        }
        var outcomes = new ArrayList<HoldOutcome>();
        for (HoldCommand command : commands) {
            Hold hold = current.get(command.id());
            outcomes.add(
                    hold == null
                            ? new HoldOutcome.Refused(Refusal.UNKNOWN_ORDER)
                            : step.apply(hold, HoldLifecycle.after(hold.state(), command, locked.now())));
        }
        if (!changed.isEmpty()) {
            write(pipeline, List.copyOf(changed.values()), effects);
        }
        return outcomes;
    }

    void write(Pipeline pipeline, List<Hold> changed, HoldEffects effects) {
        pipeline.add(holds.updateQuery(changed));
        outbox.add(pipeline, changed);
        // Late in the transaction, because the crowd waits for these rows; and products first, as in reserving.
        pipeline.add(products.lockUnreadQuery(
                effects.movements().stream().map(Movement::productKey).collect(Collectors.toSet())));
        pipeline.add(buyerUnits.addQuery(effects.tallies(), account -> BuyerUnits.Tally.ANY));
        var closed = changed.stream()
                .filter(hold -> hold.state().closed() != null)
                .map(Hold::id)
                .toList();
        if (!closed.isEmpty()) {
            pipeline.add(places.ordersLapsedQuery(effects.tallies().keySet(), closed));
        }
        pipeline.add(movements.applyQuery(effects.movements(), null));
    }
}
