package dev.stockade.inventory.deletion;

import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record DeletionEndpoints(Deletions deletions) {
    @DeleteMapping("/api/admin/products/{sku}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteProduct(@PathVariable String sku, Actor actor) {
        deletions.deleteProduct(Inputs.id("sku", sku), actor);
    }

    @DeleteMapping("/api/admin/listings/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteListing(
            @PathVariable String id, @RequestParam(required = false) @Nullable String withProducts, Actor actor) {
        deletions.deleteListing(Inputs.id("id", id), Inputs.flag("withProducts", withProducts), actor);
    }

    @DeleteMapping("/api/admin/sales/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteSale(@PathVariable String id, Actor actor) {
        deletions.deleteSale(Inputs.id("id", id), actor);
    }
}
