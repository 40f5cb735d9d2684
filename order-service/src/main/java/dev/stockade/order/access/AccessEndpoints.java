package dev.stockade.order.access;

import static java.util.stream.Collectors.toSet;

import dev.stockade.order.shop.Shop;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Scope;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AccessEndpoints(
        ApiKeys keys, Staff staff, BlockedBuyers blocks, AccessChanges changes, ChangeLog log, Shop shop) {

    record KeyForm(String name, List<String> scopes) {
        KeyForm {
            Inputs.id("name", name);
            if (Inputs.required("scopes", scopes).isEmpty()) {
                throw Inputs.invalid("scopes must name at least one scope.");
            }
        }
    }

    record BlockForm(String buyerId, String reason) {
        BlockForm {
            Inputs.buyerId(buyerId);
            Inputs.text("reason", reason, Inputs.MAX_NAME_LENGTH);
        }
    }

    /** A buyer's id travels in the body, because a path cannot hold every id. */
    record RemovalForm(String buyerId) {
        RemovalForm {
            Inputs.buyerId(buyerId);
        }
    }

    @PostMapping("/api/admin/keys")
    @ResponseStatus(HttpStatus.CREATED)
    ApiKeys.ApiKey createKey(Actor actor, @RequestBody KeyForm form) {
        return keys.create(
                actor, form.name(), form.scopes().stream().map(Scope::parse).collect(toSet()));
    }

    @GetMapping("/api/admin/keys")
    Page<ApiKeys.ApiKey> keys(Paging paging) {
        return keys.list(paging);
    }

    @DeleteMapping("/api/admin/keys/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteKey(Actor actor, @PathVariable String name) {
        keys.delete(actor, Inputs.id("name", name));
    }

    @PostMapping("/api/admin/blocked-buyers")
    BlockedBuyers.Block block(Actor actor, @RequestBody BlockForm form) {
        return blocks.block(actor, form.buyerId(), form.reason());
    }

    @GetMapping("/api/admin/blocked-buyers")
    Page<BlockedBuyers.Block> blocks(@RequestParam(required = false) @Nullable String buyerId, Paging paging) {
        return buyerId == null
                ? blocks.list(paging)
                : new Page<>(blocks.find(Inputs.buyerId(buyerId)).stream().toList(), null);
    }

    @PostMapping("/api/admin/blocked-buyers/removals")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unblock(Actor actor, @RequestBody RemovalForm form) {
        blocks.unblock(actor, form.buyerId());
    }

    @GetMapping("/api/admin/access-changes")
    Page<ChangeLog.Entry> changes(Paging paging) {
        return log.newestFirst(null, paging);
    }

    /** The version is read first: a change that slips in after it makes the next call fetch the list again. */
    @GetMapping("/internal/access-list")
    ResponseEntity<AccessList> accessList(@RequestParam(defaultValue = "") String known) {
        String version = changes.version();
        return version.equals(known)
                ? ResponseEntity.noContent().build()
                : ResponseEntity.ok(
                        new AccessList(version, keys.byDigest(), staff.byId(), blocks.digests(), shop.key()));
    }
}
