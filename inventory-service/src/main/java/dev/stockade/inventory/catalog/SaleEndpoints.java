package dev.stockade.inventory.catalog;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.util.Map;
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

    @GetMapping({"/api/sales", "/api/admin/sales"})
    Page<Sale> list(Paging paging) {
        return sales.list(paging);
    }

    @GetMapping({"/api/sales/{id}", "/api/admin/sales/{id}"})
    ResponseEntity<Sale> get(@PathVariable String id) {
        return answer(HttpStatus.OK, sales.get(Inputs.id("id", id)));
    }

    @PutMapping("/api/admin/sales/{id}")
    @Transactional
    ResponseEntity<Sale> create(@PathVariable String id, @RequestBody ObjectNode body, Actor actor) {
        // Left out, it has its default; null turns it off.
        SaleForm form =
                edits.merge(Map.of("maxUnpaidOrders", SaleForm.DEFAULT_MAX_UNPAID_ORDERS), body, SaleForm.class);
        boolean created = sales.insert(Inputs.id("id", id), form);
        Sale sale = sales.get(id);
        if (created) {
            log.record(actor, "sale.created", id, form);
        } else if (!SaleForm.of(sale).equals(form)) {
            throw Edits.alreadyExists("Sale " + sale.id());
        }
        return answer(created ? HttpStatus.CREATED : HttpStatus.OK, sale);
    }

    @PatchMapping("/api/admin/sales/{id}")
    @Transactional
    ResponseEntity<Sale> change(
            @PathVariable String id,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        Sale sale = sales.lockForEdit(Inputs.id("id", id));

        SaleForm form = edits.merge(SaleForm.of(sale), patch, SaleForm.class);
        if (form.equals(SaleForm.of(sale))) {
            return answer(HttpStatus.OK, sale);
        }
        Edits.requireMatch(ifMatch, sale.editVersion());
        sales.update(id, form);
        log.record(actor, edits.change("sale.changed", sale.id(), patch, SaleForm.of(sale)));
        Sale changed = sales.get(id);
        if (sale.paused() && !changed.paused()) {
            events.publishEvent(new SaleResumed(changed));
        }
        return answer(HttpStatus.OK, changed);
    }

    @GetMapping("/api/admin/catalog-changes")
    Page<ChangeLog.Entry> changes(@RequestParam(required = false) @Nullable Long partOf, Paging paging) {
        return log.newestFirst(partOf, paging);
    }

    private static ResponseEntity<Sale> answer(HttpStatus status, Sale sale) {
        return Edits.answer(status, sale.editVersion(), sale);
    }
}
