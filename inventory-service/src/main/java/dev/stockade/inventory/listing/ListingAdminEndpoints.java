package dev.stockade.inventory.listing;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.ProductFilter;
import dev.stockade.inventory.catalog.ProductViews;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/admin/listings")
record ListingAdminEndpoints(Listings listings, Sales sales, ListingEditor editor, ListingViews views) {
    @GetMapping
    Page<ListingViews.View<ProductViews.ForOperator>> list(
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String search,
            Paging paging) {
        var page = sale == null && search == null
                ? listings.all(paging)
                : listings.withProducts(ProductFilter.forOperator(sales, sale, false, search), paging);
        return new Page<>(views.forOperator(page.items()), page.next());
    }

    @GetMapping("/{id}")
    ResponseEntity<?> get(@PathVariable String id) {
        return answer(false, Inputs.id("id", id));
    }

    @PutMapping("/{id}")
    ResponseEntity<?> create(@PathVariable String id, @RequestBody ListingForm form, Actor actor) {
        boolean created = editor.create(Inputs.id("id", id), form, actor);
        if (!created && !listings.get(id).form().equals(form)) {
            throw Edits.alreadyExists("Listing " + id);
        }
        return answer(created, id);
    }

    @PatchMapping("/{id}")
    ResponseEntity<?> change(
            @PathVariable String id,
            @RequestBody ObjectNode patch,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            Actor actor) {
        editor.change(Inputs.id("id", id), patch, ifMatch, actor);
        return answer(false, id);
    }

    @PutMapping("/{id}/grid")
    ResponseEntity<?> save(@PathVariable String id, @RequestBody Grid grid, Actor actor) {
        return answer(editor.save(Inputs.id("id", id), grid, actor), id);
    }

    private ResponseEntity<?> answer(boolean created, String id) {
        Listing listing = listings.get(id);
        return Edits.answer(
                created ? HttpStatus.CREATED : HttpStatus.OK,
                listing.editVersion(),
                views.forOperator(List.of(listing)).get(0));
    }
}
