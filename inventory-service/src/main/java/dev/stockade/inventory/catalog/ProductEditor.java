package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.IdempotencyKey;
import dev.stockade.support.sql.ChangeLog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.node.ObjectNode;

/** An operator's changes to one product, each a transaction. */
@Component
@Transactional
class ProductEditor {

    private record Created(@JsonUnwrapped ProductDetails details, int total) {}

    record Adjustment(Integer delta, String reason) {
        Adjustment {
            if (Inputs.within("delta", delta, -Inputs.MAX_STOCK, Inputs.MAX_STOCK) == 0) {
                throw Inputs.invalid("delta must not be 0.");
            }
            Inputs.text("reason", reason, Inputs.MAX_NAME_LENGTH);
        }
    }

    private final Products products;
    private final Sales sales;
    private final Movements movements;
    private final Edits edits;
    private final ChangeLog log;
    private final JdbcClient jdbc;

    ProductEditor(Products products, Sales sales, Movements movements, Edits edits, ChangeLog log, JdbcClient jdbc) {
        this.log = log;
        this.products = products;
        this.sales = sales;
        this.movements = movements;
        this.edits = edits;
        this.jdbc = jdbc;
    }

    /** False, with nothing changed, when the product exists already. */
    boolean create(String sku, ProductDetails details, int total, Actor actor) {
        requireSale(details);
        boolean created = products.insert(sku, details);
        if (created) {
            movements.apply(List.of(Movement.created(Inputs.keyOf(sku), total)), actor);
            log.record(actor, "product.created", sku, new Created(details, total));
        }
        return created;
    }

    Product change(String sku, ObjectNode patch, @Nullable String ifMatch, Actor actor) {
        if (patch.has("total")) {
            throw Inputs.invalid("total cannot be set. Move it by a difference, with an adjustment.");
        }
        Product product = products.lockOne(sku);

        var details = edits.merge(ProductDetails.of(product), patch, ProductDetails.class);
        if (details.equals(ProductDetails.of(product))) {
            return product;
        }
        Edits.requireMatch(ifMatch, product.editVersion());
        requireSale(details);
        products.update(product.key(), details);
        log.record(actor, edits.change("product.changed", product.sku(), patch, ProductDetails.of(product)));
        return products.get(sku);
    }

    Product adjust(String sku, IdempotencyKey key, Adjustment adjustment, Actor actor) {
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
        requireRoom(product, adjustment.delta());
        jdbc.sql("insert into adjustment values (?, ?, ?, ?)")
                .params(product.key(), key.value(), adjustment.delta(), adjustment.reason())
                .update();
        movements.apply(List.of(Movement.adjusted(product.key(), adjustment.delta(), adjustment.reason())), actor);
        log.record(
                actor,
                new ChangeLog.Change("stock.adjusted", product.sku(), adjustment, Map.of("total", product.total())));
        // An adjustment is an operator's edit, so the ETag moves on.
        products.update(product.key(), ProductDetails.of(product));
        return products.get(sku);
    }

    private static void requireRoom(Product product, int delta) {
        if (-delta > product.available()) {
            String detail = "At most %d can be taken away: there are %d units, and %d are held or sold."
                    .formatted(product.available(), product.total(), product.held() + product.sold());
            throw ErrorCode.TOTAL_BELOW_COMMITTED.because(detail, product.sku()).raise();
        }
        if (product.total() + delta > Inputs.MAX_STOCK) {
            throw Inputs.invalid("delta would take total above " + Inputs.MAX_STOCK + ".");
        }
    }

    private void requireSale(ProductDetails details) {
        if (details.sale() != null) {
            sales.get(details.sale());
        }
    }
}
