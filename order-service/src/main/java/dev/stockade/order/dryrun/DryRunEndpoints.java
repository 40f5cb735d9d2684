package dev.stockade.order.dryrun;

import dev.stockade.contracts.DryRunClaim;
import dev.stockade.contracts.DryRunPlan;
import dev.stockade.contracts.DryRunProgress;
import dev.stockade.order.audit.AuditWarmUp;
import dev.stockade.support.sql.DryRunTables;
import java.util.List;
import org.springframework.context.ApplicationContext;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Passes a gateway's calls about dry runs on, and keeps this service's tables for as long as a run lasts. */
@RestController
@RequestMapping("/internal/dry-runs")
record DryRunEndpoints(DryRunClient inventory, DryRunTables tables, AuditWarmUp audit, ApplicationContext context) {

    @PostMapping("/claims")
    List<DryRunPlan> claim(@RequestBody DryRunClaim claim) {
        return inventory.claim(claim.through(context.getStartupDate()));
    }

    @PostMapping("/reports")
    DryRunProgress.Reply report(@RequestBody DryRunProgress progress) {
        if (progress.state() != DryRunProgress.State.RUNNING) {
            tables.close(progress.id());
        } else if (progress.isFirst()) {
            tables.open(progress.id());
        } else if (!tables.renew(progress.id())) {
            return DryRunProgress.Reply.STOP;
        }
        var reply = inventory.report(progress);
        if (reply == DryRunProgress.Reply.GO_ON) {
            audit.step();
        }
        return reply;
    }
}
