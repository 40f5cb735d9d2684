package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.sql.ChangeLog;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
class SaleEndpoints {

    private final Sales sales;
    private final Edits edits;
    private final ChangeLog log;
    private final ApplicationEventPublisher events;

    SaleEndpoints(Sales sales, Edits edits, ChangeLog log, ApplicationEventPublisher events) {
        this.log = log;
        this.events = events;
        this.sales = sales;
        this.edits = edits;
    }

    @GetMapping("/api/sales")
    Page<SaleView> browse(Paging paging) {
        return sales.list(Set.of(Sale.Visibility.LISTED), paging);
    }

    @GetMapping("/api/sales/{id}")
    SaleView view(@PathVariable String id) {
        return sales.view(sales.getShown(Inputs.id("id", id)).key());
    }

    @GetMapping("/api/admin/sales")
    Page<SaleView> list(@RequestParam(required = false) @Nullable Set<Sale.Visibility> visibility, Paging paging) {
        return sales.list(requireNonNullElse(visibility, EnumSet.allOf(Sale.Visibility.class)), paging);
    }

    @GetMapping("/api/admin/sales/{id}")
    ResponseEntity<SaleView> get(@PathVariable String id) {
        return answer(HttpStatus.OK, sales.view(Inputs.id("id", id)));
    }

    @PutMapping("/api/admin/sales/{id}")
    @Transactional
    ResponseEntity<SaleView> create(@PathVariable String id, @RequestBody ObjectNode body, Actor actor) {
        // Left out, it has its default; null turns it off.
        SaleForm form =
                edits.merge(Map.of("maxUnpaidOrders", SaleForm.DEFAULT_MAX_UNPAID_ORDERS), body, SaleForm.class);
        boolean created = sales.insert(Inputs.id("id", id), form);
        SaleView view = sales.view(id);
        if (created) {
            requireClosedIfArchived(view.sale());
            log.record(actor, "sale.created", id, form);
        } else if (!SaleForm.of(view).equals(form)) {
            throw Edits.alreadyExists("Sale " + view.sale().id());
        }
        return answer(created ? HttpStatus.CREATED : HttpStatus.OK, view);
    }

    @PatchMapping("/api/admin/sales/{id}")
    @Transactional
    ResponseEntity<SaleView> change(
            @PathVariable String id,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        SaleView before = sales.lockForEdit(Inputs.id("id", id));
        SaleForm form = edits.merge(SaleForm.of(before), patch, SaleForm.class);
        if (form.equals(SaleForm.of(before))) {
            return answer(HttpStatus.OK, before);
        }
        Edits.requireMatch(ifMatch, before.sale().editVersion());
        sales.update(id, form);
        log.recordPatch(actor, "sale.changed", before.sale().id(), patch, SaleForm.of(before));
        SaleView after = sales.view(id);
        requireClosedIfArchived(after.sale());
        if (after.sale().resumes(before.sale())) {
            events.publishEvent(new SaleResumed(after.sale()));
        }
        return answer(HttpStatus.OK, after);
    }

    @GetMapping("/api/admin/catalog-changes")
    Page<ChangeLog.Entry> changes(@RequestParam(required = false) @Nullable Long partOf, Paging paging) {
        return log.newestFirst(partOf, paging);
    }

    /** Checked after the write, by the database's clock. */
    private static void requireClosedIfArchived(Sale sale) {
        if (!sale.isShown() && sale.state() != Sale.State.CLOSED) {
            throw Inputs.invalid(
                    "visibility can be ARCHIVED only while the sale is closed, with closesAt in the past.");
        }
    }

    private static ResponseEntity<SaleView> answer(HttpStatus status, SaleView view) {
        return Edits.answer(status, view.sale().editVersion(), view);
    }
}
