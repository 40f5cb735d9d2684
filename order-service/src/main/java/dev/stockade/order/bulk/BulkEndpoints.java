package dev.stockade.order.bulk;

import dev.stockade.contracts.Entrant;
import dev.stockade.order.access.BlockedBuyers;
import dev.stockade.order.entrants.EntrantClient;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.IdempotencyKey;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.ChangeLog;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record BulkEndpoints(
        BulkActions actions,
        BulkOrders theirOrders,
        EntrantClient inventory,
        BlockedBuyers blocks,
        ChangeLog log,
        TransactionTemplate transaction) {

    record Preview(List<BulkAction.Result> items) {}

    private static final int MAX_RUNNING = 20;

    @Read
    @PostMapping("/api/admin/bulk-previews")
    Preview preview(@RequestBody BulkForm form) {
        var everyone = new Entrant.Selection(inventory.keyOfSale(form.sale()), form.buyerIds());
        var withPlaces = form.remove()
                ? inventory.lookUp(everyone).stream().map(Entrant::buyerId).toList()
                : List.<String>of();
        return new Preview(theirOrders.preview(form, withPlaces));
    }

    /** The blocks are made at once. {@link BulkWork} does the rest. */
    @PostMapping("/api/admin/bulk-actions")
    @ResponseStatus(HttpStatus.ACCEPTED)
    BulkAction start(@RequestBody BulkForm form, IdempotencyKey key, Actor actor) {
        String saleKey = inventory.keyOfSale(form.sale());
        UUID id = UUID.nameUUIDFromBytes(Digests.of(actor.name(), key.value()));
        transaction.executeWithoutResult(status -> {
            if (!actions.add(id, form, actor)) {
                return;
            }
            if (actions.running() > MAX_RUNNING) {
                throw ErrorCode.BUSY.raise(
                        MAX_RUNNING + " bulk actions are under way. Send this one again when one has ended.");
            }
            if (form.block()) {
                blocks.blockAll(actor, form.buyerIds(), form.reason());
            }
            log.record(
                    actor,
                    "bulk.started",
                    id.toString(),
                    Map.of("sale", saleKey, "chosen", form.buyerIds().size()));
        });
        BulkAction action = actions.get(id);
        if (!action.fingerprint().equals(form.fingerprint())) {
            throw Refusal.KEY_REUSED.raise();
        }
        return action;
    }

    @GetMapping("/api/admin/sales/{id}/bulk-actions")
    Page<BulkAction> list(@PathVariable String id, Paging paging) {
        return actions.list(inventory.keyOfSale(id), paging);
    }

    @GetMapping("/api/admin/bulk-actions/{id}")
    BulkAction read(@PathVariable String id) {
        return actions.get(Inputs.opaqueId(id));
    }

    @GetMapping("/api/admin/bulk-actions/{id}/results")
    Page<BulkAction.Result> results(@PathVariable String id, Paging paging) {
        return theirOrders.results(read(id), paging);
    }
}
