package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.node.ObjectNode;

/** An operator's changes to one product, each a transaction. */
@Component
class ProductEditor {

    record Adjustment(Integer delta, String reason) {
        Adjustment {
            if (Inputs.within("delta", delta, -Inputs.MAX_STOCK, Inputs.MAX_STOCK) == 0) {
                throw Inputs.invalid("delta must not be 0.");
            }
            Inputs.text("reason", reason, Inputs.MAX_NAME_LENGTH);
        }
    }

    private final Products products;
    private final Listings listings;
    private final ProductWrites writes;
    private final Edits edits;
    private final Transactions transactions;
    private final JdbcClient jdbc;

    ProductEditor(
            Products products,
            Listings listings,
            ProductWrites writes,
            Edits edits,
            Transactions transactions,
            JdbcClient jdbc) {
        this.products = products;
        this.listings = listings;
        this.writes = writes;
        this.edits = edits;
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    /** False, with nothing changed, when the product exists already. */
    @Transactional
    boolean create(String sku, ProductDetails details, int total, Actor actor) {
        Optional<Listing> listing = lockListing(details);
        boolean created = writes.create(sku, details, total, actor);
        listing.ifPresent(writes::requireFit);
        return created;
    }

    Product change(String sku, ObjectNode patch, @Nullable String ifMatch, Actor actor) {
        if (patch.has("total")) {
            throw Inputs.invalid("total cannot be set. Move it by a difference, with an adjustment.");
        }
        if (patch.path("listing").isNull() && !patch.has("options")) {
            patch.putNull("options");
        }
        return transactions.run(() -> lockAndChange(sku, patch, ifMatch, actor));
    }

    Product adjust(String sku, IdempotencyKey key, Adjustment adjustment, Actor actor) {
        return transactions.run(() -> lockAndAdjust(sku, key, adjustment, actor));
    }

    private Product lockAndChange(String sku, ObjectNode patch, @Nullable String ifMatch, Actor actor) {
        // From a first, unlocked read, because a listing is locked before its products.
        lockListing(patched(products.get(sku), patch));
        Product product = products.lockOne(sku);
        var details = patched(product, patch);
        if (details.equals(ProductDetails.of(product))) {
            return product;
        }
        Edits.requireMatch(ifMatch, product.editVersion());
        Optional<Listing> listing = lockListing(details);
        writes.update(product, details, actor);
        listing.ifPresent(writes::requireFit);
        return products.get(sku);
    }

    private Product lockAndAdjust(String sku, IdempotencyKey key, Adjustment adjustment, Actor actor) {
        Product product = products.lockOne(sku);
        var earlier = jdbc.sql("select delta, reason from adjustment where product_key = ? and idempotency_key = ?")
                .params(product.key(), key.value())
                .query(Adjustment.class)
                .optional();
        if (earlier.isPresent()) {
            if (!earlier.get().equals(adjustment)) {
                throw Refusal.KEY_REUSED.raise();
            }
            return product;
        }
        writes.adjust(product, adjustment.delta(), adjustment.reason(), actor);
        jdbc.sql("insert into adjustment values (?, ?, ?, ?)")
                .params(product.key(), key.value(), adjustment.delta(), adjustment.reason())
                .update();
        return products.get(sku);
    }

    private ProductDetails patched(Product product, ObjectNode patch) {
        return edits.merge(ProductDetails.of(product), patch, ProductDetails.class);
    }

    private Optional<Listing> lockListing(ProductDetails details) {
        return Optional.ofNullable(details.listing()).map(listings::lock);
    }
}
