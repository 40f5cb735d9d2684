package dev.stockade.order.delivery;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.sql.ChangeLog;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** An edit changes no order that has its address already. */
@RestController
@RequestMapping("/api/admin/shipping-zones")
class ZoneEndpoints {
    private final Zones zones;
    private final Edits edits;
    private final ChangeLog log;

    ZoneEndpoints(Zones zones, Edits edits, ChangeLog log) {
        this.zones = zones;
        this.edits = edits;
        this.log = log;
    }

    @GetMapping
    Page<Zones.Stored> list(Paging paging) {
        String after = paging.after(key -> Inputs.id("cursor", key)).orElse("");
        return paging.pageOf(
                zones.all().stream()
                        .filter(stored -> Inputs.keyOf(stored.id()).compareTo(after) > 0)
                        .toList(),
                last -> Inputs.keyOf(last.id()));
    }

    @GetMapping("/{id}")
    ResponseEntity<Zones.Stored> get(@PathVariable String id) {
        return answer(HttpStatus.OK, id);
    }

    @PutMapping("/{id}")
    @Transactional
    ResponseEntity<Zones.Stored> create(@PathVariable String id, @RequestBody Zone zone, Actor actor) {
        zones.takeTurn();
        var existing = zones.find(Inputs.id("id", id));
        if (existing.isEmpty()) {
            zones.store(id, zone);
            log.record(actor, "zone.created", id, zone);
        } else if (!existing.get().zone().equals(zone)) {
            throw Edits.alreadyExists("Zone " + existing.get().id());
        }
        return answer(existing.isEmpty() ? HttpStatus.CREATED : HttpStatus.OK, id);
    }

    @PatchMapping("/{id}")
    @Transactional
    ResponseEntity<Zones.Stored> change(
            @PathVariable String id,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        zones.takeTurn();
        Zones.Stored before = zones.get(id);
        Zone zone = edits.merge(before.zone(), patch, Zone.class);
        if (!zone.equals(before.zone())) {
            Edits.requireMatch(ifMatch, before.editVersion());
            zones.store(before.id(), zone);
            log.recordPatch(actor, "zone.changed", before.id(), patch, before.zone());
        }
        return answer(HttpStatus.OK, id);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    void delete(@PathVariable String id, Actor actor) {
        zones.takeTurn();
        Zones.Stored before = zones.get(id);
        zones.delete(id);
        log.record(actor, new ChangeLog.Change("zone.deleted", before.id(), Map.of(), before.zone()));
    }

    private ResponseEntity<Zones.Stored> answer(HttpStatus status, String id) {
        Zones.Stored stored = zones.get(id);
        return Edits.answer(status, stored.editVersion(), stored);
    }
}
