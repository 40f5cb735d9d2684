package dev.stockade.inventory.listing;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductDetails;
import dev.stockade.inventory.catalog.ProductWrites;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.deletion.Deletions;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.sql.ChangeLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.node.ObjectNode;

/** An operator's changes to one listing, each a transaction. */
@Component
@Transactional
class ListingEditor {
    private static final String REASON = "Edited in the listing's grid";

    private final Listings listings;
    private final Products products;
    private final ProductWrites writes;
    private final Deletions deletions;
    private final Edits edits;
    private final ChangeLog log;

    ListingEditor(
            Listings listings,
            Products products,
            ProductWrites writes,
            Deletions deletions,
            Edits edits,
            ChangeLog log) {
        this.listings = listings;
        this.products = products;
        this.writes = writes;
        this.deletions = deletions;
        this.edits = edits;
        this.log = log;
    }

    /** False, with nothing changed, when the listing exists already. */
    boolean create(String id, ListingForm form, Actor actor) {
        boolean created = listings.insert(Map.of(id, form)) == 1;
        if (created) {
            log.record(actor, "listing.created", id, form);
        }
        return created;
    }

    void change(String id, ObjectNode patch, @Nullable String ifMatch, Actor actor) {
        Listing listing = listings.lock(id);
        ListingForm form = edits.merge(listing.form(), patch, ListingForm.class);
        if (form.equals(listing.form())) {
            return;
        }
        Edits.requireMatch(ifMatch, listing.editVersion());
        update(listing, form, actor);
        if (!form.name().equals(listing.form().name())) {
            for (Product product : products.lockIn(listing)) {
                writes.update(product, ProductDetails.of(product).named(nameOf(product, listing, form)), actor);
            }
        }
        writes.requireFit(listings.get(id));
    }

    /** True if it made the listing. A grid that is saved already passes whatever its version, so it is safe to repeat. */
    boolean save(String id, Grid grid, Actor actor) {
        boolean created = grid.version() == null && create(id, grid.listing(), actor);
        Listing listing = listings.lock(id);
        List<Product> stored = products.lockIn(listing);
        var unnamed = new HashMap<String, Product>();
        stored.forEach(product -> unnamed.put(product.key(), product));
        if (grid.isSaved(listing, unnamed)) {
            return created;
        }
        if (!created && !Grid.versionOf(listing, stored).equals(grid.version())) {
            throw grid.version() == null ? Edits.alreadyExists("Listing " + listing.id()) : Edits.CONFLICT.raise();
        }
        update(listing, grid.listing(), actor);
        for (Grid.Variant variant : grid.variants()) {
            Product product = unnamed.remove(variant.key());
            if (product == null) {
                add(variant, listing, grid.listing().name(), actor);
                continue;
            }
            if (variant.total() != product.total()) {
                writes.adjust(product, variant.total() - product.total(), REASON, actor);
            }
            writes.update(product, variant.details(nameOf(product, listing, grid.listing()), listing.key()), actor);
        }
        if (!unnamed.isEmpty()) {
            deletions.delete(List.copyOf(unnamed.values()), actor);
        }
        writes.requireFit(listings.get(id));
        return created;
    }

    private void add(Grid.Variant variant, Listing listing, String name, Actor actor) {
        if (!writes.create(variant.sku(), variant.details(name, listing.key()), variant.total(), actor)) {
            throw ErrorCode.ALREADY_EXISTS
                    .because(
                            "Product " + variant.sku() + " exists outside this listing. Choose another SKU.",
                            variant.sku())
                    .raise();
        }
    }

    private void update(Listing listing, ListingForm form, Actor actor) {
        if (!form.equals(listing.form())) {
            listings.update(Map.of(listing.id(), form));
            log.recordDifference(actor, "listing.changed", listing.id(), listing.form(), form);
        }
    }

    /** A product that had its listing's name goes on having it. */
    private static String nameOf(Product product, Listing before, ListingForm after) {
        return product.name().equals(before.form().name()) ? after.name() : product.name();
    }
}
