package dev.stockade.inventory.dryrun;

import dev.stockade.contracts.DryRunPlan;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** An operator asks for a dry run here. The next gateway to look for one plays it. */
@RestController
@RequestMapping("/api/admin/sales/{id}/dry-runs")
record DryRunEndpoints(Sales sales, SaleCopies copies, DryRuns runs, ChangeLog log, Transactions transactions) {
    record Form(Integer buyers) {
        Form {
            Inputs.within("buyers", buyers, 1, Inputs.MAX_DRY_RUN_BUYERS);
        }
    }

    /** The same request while its run is under way is a second click, and gets that run. */
    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    DryRun start(@PathVariable String id, @RequestBody Form form, Actor actor) {
        Sale sale = sales.get(Inputs.id("id", id));
        if (!copies.hasProducts(sale.key())) {
            throw Inputs.invalid("Sale " + sale.id() + " has no products to buy.");
        }
        return transactions.run(() -> {
            runs.takeTurn();
            DryRun earlier = runs.askedFor().orElse(null);
            if (earlier == null) {
                log.record(actor, DryRunPlanner.LOGGED_AS, sale.id(), form);
                return runs.add(sale.key(), DryRunPlan.Cause.OPERATOR, form.buyers());
            }
            if (!sale.key().equals(earlier.saleKey()) || earlier.buyers() != form.buyers()) {
                throw ErrorCode.ALREADY_EXISTS.raise(
                        "A dry run of sale " + earlier.saleKey() + " is under way. Wait for it to end.");
            }
            return earlier;
        });
    }

    @GetMapping
    Page<DryRun> list(@PathVariable String id, Paging paging) {
        return runs.newestFirst(sales.get(Inputs.id("id", id)).key(), paging);
    }

    @GetMapping("/{runId}")
    DryRun get(@PathVariable String id, @PathVariable UUID runId) {
        Sale sale = sales.get(Inputs.id("id", id));
        return runs.find(runId)
                .filter(run -> sale.key().equals(run.saleKey()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("Sale " + sale.id() + " has no such dry run."));
    }
}
