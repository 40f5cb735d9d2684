package dev.stockade.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The steps of an operator's change to products, each with its entry in the log. The caller's transaction has the locks. */
@Component
public record ProductWrites(
        Products products, Sales sales, Movements movements, ChangeLog log, ApplicationEventPublisher publisher) {
    private record Created(@JsonUnwrapped ProductDetails details, int total) {}

    /** False, with nothing changed, when the product exists already. */
    public boolean create(String sku, ProductDetails details, int total, Actor actor) {
        keepSale(details);
        boolean created = products.insert(sku, details);
        if (created) {
            movements.apply(List.of(Movement.created(Inputs.keyOf(sku), total)), actor);
            log.record(actor, "product.created", sku, new Created(details, total));
        }
        return created;
    }

    public void update(Product product, ProductDetails details, Actor actor) {
        if (!details.equals(ProductDetails.of(product))) {
            keepSale(details);
            products.update(product.key(), details);
            if (!Objects.equals(details.sale(), ProductDetails.of(product).sale())) {
                publisher.publishEvent(new ProductsMoved(List.of(product.key())));
            }
            log.recordDifference(actor, "product.changed", product.sku(), ProductDetails.of(product), details);
        }
    }

    public void adjust(Product product, int delta, String reason, Actor actor) {
        requireRoom(product, delta);
        movements.apply(List.of(Movement.adjusted(product.key(), delta, reason)), actor);
        var adjustment = new ProductEditor.Adjustment(delta, reason);
        log.record(
                actor,
                new ChangeLog.Change("stock.adjusted", product.sku(), adjustment, Map.of("total", product.total())));
        // An adjustment is an operator's edit, so the ETag moves on.
        products.update(product.key(), ProductDetails.of(product));
    }

    /** The last step of any change to a listing or its products, which a refusal rolls back. */
    public void requireFit(Listing listing) {
        var optionsBySku = new LinkedHashMap<String, Map<String, String>>();
        products.in(listing).forEach(product -> optionsBySku.put(product.sku(), product.chosen()));
        listing.form().refusalOf(optionsBySku).ifPresent(refusal -> {
            throw refusal.raise();
        });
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

    private void keepSale(ProductDetails details) {
        if (details.sale() != null) {
            sales.keepFromDeletion(details.sale());
        }
    }
}
