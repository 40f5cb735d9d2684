package dev.stockade.inventory.brand;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.ShopClock;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.sql.ChangeLog;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
record ShopEndpoints(
        Brands brands,
        ShopCurrency currency,
        ProcessSettings settings,
        Edits edits,
        ChangeLog log,
        TransactionTemplate transaction) {
    record Shop(@JsonUnwrapped Brand brand, String currency, int currencyDecimals, boolean sandbox, Instant now) {}

    @GetMapping({"/api/shop", "/api/admin/shop"})
    ResponseEntity<Shop> shop() {
        Brands.Stored stored = brands.get();
        var now = ShopClock.now();
        var shop = new Shop(stored.brand(), currency.code(), currency.decimals(), settings.sandbox(), now);
        return Edits.answer(HttpStatus.OK, stored.editVersion(), shop);
    }

    @PatchMapping("/api/admin/shop")
    ResponseEntity<Shop> change(
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        transaction.executeWithoutResult(status -> {
            Brands.Stored stored = brands.lock();
            Brand brand = edits.merge(stored.brand(), patch, Brand.class);
            // As text, because two maps of links are equal in any order.
            if (!brand.toString().equals(stored.brand().toString())) {
                Edits.requireMatch(ifMatch, stored.editVersion());
                brands.update(brand);
                log.recordPatch(actor, "shop.changed", "shop", patch, stored.brand());
            }
        });
        return shop();
    }
}
