package dev.stockade.inventory.hold;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldAmendment;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.sql.Pipeline;
import dev.stockade.support.sql.Query;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Returns and exchanges units of confirmed holds. Staff do that one order at a time, so it has no batch. */
@RestController
record HoldAmendments(
        Holds holds,
        Products products,
        HoldCommands commands,
        Transactions transactions,
        JdbcClient jdbc,
        JsonMapper json) {
    @PostMapping("/internal/hold-amendments")
    HoldOutcome amend(@RequestBody HoldAmendment amendment) {
        return transactions.pipelined(pipeline -> {
            var locked = holds.lock(pipeline, List.of(amendment.holdId()));
            if (locked.holds().isEmpty()) {
                return new HoldOutcome.Refused(Refusal.UNKNOWN_ORDER);
            }
            Hold hold = locked.holds().get(0);
            return earlierOutcome(amendment, hold).orElseGet(() -> decide(pipeline, amendment, hold, locked.now()));
        });
    }

    private Optional<HoldOutcome> earlierOutcome(HoldAmendment amendment, Hold hold) {
        return jdbc.sql("select refusal from hold_amendment where id = ?")
                .param(amendment.id())
                .<HoldOutcome>query((row, n) -> row.getString(1) == null
                        ? new HoldOutcome.Unchanged(hold)
                        : new HoldOutcome.Refused(json.readValue(row.getString(1), Refusal.class)))
                .optional();
    }

    /** A refusal is stored too, or a copy of the request that is still on its way could make what its sender has given up. */
    private HoldOutcome decide(Pipeline pipeline, HoldAmendment amendment, Hold hold, Instant now) {
        var keys = hold.lines().stream()
                .map(line -> Inputs.keyOf(line.sku()))
                .collect(Collectors.toCollection(HashSet::new));
        if (amendment.exchange() != null) {
            keys.add(Inputs.keyOf(amendment.exchange().to()));
        }
        var stock = products.lock(keys);
        var effects = new HoldEffects();
        Hold amended;
        try {
            amended = AmendmentRules.amend(hold, amendment, stock, now, effects);
        } catch (RefusedException refused) {
            pipeline.add(Query.of(
                    "insert into hold_amendment values (?, ?::jsonb)",
                    amendment.id(),
                    json.writeValueAsString(refused.refusal())));
            return new HoldOutcome.Refused(refused.refusal());
        }
        pipeline.add(Query.of("insert into hold_amendment values (?)", amendment.id()));
        pipeline.add(holds.updateLinesQuery(amended));
        commands.write(pipeline, List.of(amended), effects);
        return new HoldOutcome.Changed(amended);
    }
}
