package dev.stockade.order.entrants;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.Entrant;
import dev.stockade.contracts.Place;
import dev.stockade.order.access.BlockedBuyers;
import dev.stockade.order.account.Accounts;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.csv.Sheet;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Downloads;
import dev.stockade.support.sql.ChangeLog;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Who has a place in a sale, in the order of their ids. */
@RestController
record EntrantEndpoints(EntrantClient inventory, Accounts accounts, BlockedBuyers blocks, ChangeLog log) {

    record View(@JsonUnwrapped Entrant entrant, @Nullable String email, boolean blocked) {}

    record RestorationForm(String buyerId) {

        RestorationForm {
            Inputs.buyerId(buyerId);
        }
    }

    private static final int PER_READ = 2_000;

    /** {@code search} is a buyer's id or an e-mail address, and what it finds is one page. */
    @GetMapping("/api/admin/sales/{id}/entrants")
    Page<View> list(@PathVariable String id, @RequestParam(required = false) @Nullable String search, Paging paging) {
        String saleKey = inventory.keyOfSale(id);
        if (search == null || search.isEmpty()) {
            return page(saleKey, paging);
        }
        var buyerIds = new ArrayList<>(List.of(Inputs.text("search", search, 255)));
        buyerIds.addAll(accounts.sharingMailbox(search, Paging.MAX_LIMIT - 1));
        return describe(new Page<>(inventory.lookUp(new Entrant.Selection(saleKey, buyerIds)), null));
    }

    @GetMapping("/exports/sales/{id}/entrants")
    void export(@PathVariable String id, Paging unused, HttpServletResponse response) throws IOException {
        String saleKey = inventory.keyOfSale(id);
        Downloads.send(
                "entrants",
                paging -> page(saleKey, paging),
                PER_READ,
                Sheet.of("buyerId,email,sku,quantity,state,member,blocked,joinedAt", EntrantEndpoints::cellsOf),
                response);
    }

    /** Undoes a removal from the queue. */
    @PostMapping("/api/admin/sales/{id}/entrants/restorations")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restore(@PathVariable String id, @RequestBody RestorationForm form, Actor actor) {
        var selection = new Entrant.Selection(inventory.keyOfSale(id), List.of(form.buyerId()));
        // Logged first: a lost answer may then leave a second entry, but never a change with none.
        if (inventory.lookUp(selection).stream().anyMatch(entrant -> entrant.state() == Place.State.REMOVED)) {
            log.record(actor, "buyer.restored", form.buyerId(), selection.saleKey());
            inventory.restore(selection);
        }
    }

    private Page<View> page(String saleKey, Paging paging) {
        var range = new Entrant.Range(saleKey, paging.after(Inputs::buyerId).orElse(""), paging.rowsToFetch());
        return describe(paging.pageOf(inventory.list(range), Entrant::buyerId));
    }

    private Page<View> describe(Page<Entrant> page) {
        var buyerIds = page.items().stream().map(Entrant::buyerId).toList();
        var emails = accounts.emailsOf(buyerIds);
        var blocked = blocks.among(buyerIds);
        return page.map(
                entrant -> new View(entrant, emails.get(entrant.buyerId()), blocked.contains(entrant.buyerId())));
    }

    private static List<?> cellsOf(View view) {
        Entrant entrant = view.entrant();
        return List.of(
                Cells.text(entrant.buyerId()),
                Cells.text(view.email()),
                Cells.text(entrant.sku()),
                entrant.quantity(),
                entrant.state(),
                entrant.member(),
                view.blocked(),
                Objects.toString(entrant.joinedAt(), ""));
    }
}
