package dev.stockade.inventory.dryrun;

import dev.stockade.contracts.DryRunClaim;
import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import dev.stockade.contracts.DryRunProgress.Reply;
import dev.stockade.contracts.Hold;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.TurnScheduler;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.DryRunTables;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells each gateway which dry run to play, and follows it. Both calls come by way of order-service. */
@RestController
@RequestMapping("/internal/dry-runs")
record DryRunPlanner(
        DryRuns runs,
        SaleCopies copies,
        DryRunTables tables,
        TurnScheduler turns,
        RecentCheckouts checkouts,
        ChangeLog log,
        Transactions transactions,
        JdbcClient jdbc,
        ApplicationContext context) {
    static final String LOGGED_AS = "sale.dry_run";

    private static final int MAX_RUNNING = 16;
    /** Each gives up to 500 turns in every queue. */
    private static final int TURN_STEPS_PER_REPORT = 8;

    private record Opening(String key, String id, Instant opensAt) {}

    /** At most one. An operator's comes first, then one for a sale that is about to open, then one after a start. */
    @PostMapping("/claims")
    List<DryRunPlan> claim(@RequestBody DryRunClaim claim) {
        boolean cold =
                claim.buyers() > 0 && claim.through(context.getStartupDate()).cold();
        Opening opening = claim.buyers() > 0 ? openingAfter(claim.warmedFor()) : null;
        if (!cold && opening == null && runs.unclaimed().isEmpty()) {
            return List.of();
        }
        return transactions.run(() -> {
            runs.takeTurn();
            DryRun asked = runs.unclaimed().orElse(null);
            if (asked != null) {
                return begin(asked, null);
            }
            if (runs.running() >= MAX_RUNNING) {
                return List.of();
            }
            if (opening != null) {
                log.record(new Actor(Hold.SYSTEM), LOGGED_AS, opening.id(), Map.of("buyers", claim.buyers()));
                return begin(runs.add(opening.key(), DryRunPlan.Cause.OPENING, claim.buyers()), opening.opensAt());
            }
            return cold ? begin(runs.add(null, DryRunPlan.Cause.START, claim.buyers()), null) : List.of();
        });
    }

    @PostMapping("/reports")
    Reply report(@RequestBody DryRunProgress progress) {
        var cause = runs.record(progress);
        if (cause.isEmpty() || progress.state() != DryRunProgress.State.RUNNING || !tables.renew(progress.id())) {
            tables.close(progress.id());
            return Reply.STOP;
        }
        if (cause.get() != DryRunPlan.Cause.OPERATOR && runs.unclaimed().isPresent()) {
            return Reply.MAKE_ROOM;
        }
        if (checkouts.anyLive()) {
            return Reply.GIVE_WAY;
        }
        giveTurns();
        return Reply.GO_ON;
    }

    private List<DryRunPlan> begin(DryRun run, @Nullable Instant opening) {
        runs.claim(run.id());
        return List.of(copies.make(run, opening));
    }

    /** Early enough that the run is over, and its tables are gone, before the crowd comes. */
    private @Nullable Opening openingAfter(Instant warmedFor) {
        return jdbc.sql("""
                select * from (select key, id, opens_at from sale union all select key, id, presale_opens_at from sale) sale
                where opens_at > greatest(?::timestamptz, now() + interval '30 seconds') and opens_at <= now() + interval '2 minutes'
                  and (select true from product where sale_key = sale.key limit 1)
                order by opens_at limit 1
                """)
                .param(warmedFor.toString())
                .query(Opening.class)
                .optional()
                .orElse(null);
    }

    /** No loop runs on the copies, so their turns are given here. */
    private void giveTurns() {
        copies.keepCheckoutUp();
        Trace.inDryRun(() -> {
            int steps = 0;
            while (steps < TURN_STEPS_PER_REPORT && turns.serveQueues()) {
                steps++;
            }
        });
    }
}
