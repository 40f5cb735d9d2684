package dev.stockade.inventory.deletion;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductDetails;
import dev.stockade.inventory.catalog.ProductWrites;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.stock.ProductsDeleted;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Deletes what was made by mistake. Whatever a buyer has ordered or queued for stays, since their records name it. */
@Component
@Transactional
public class Deletions {
    private final Products products;
    private final Listings listings;
    private final Sales sales;
    private final ProductWrites writes;
    private final ChangeLog log;
    private final ApplicationEventPublisher events;
    private final JdbcClient jdbc;

    Deletions(
            Products products,
            Listings listings,
            Sales sales,
            ProductWrites writes,
            ChangeLog log,
            ApplicationEventPublisher events,
            JdbcClient jdbc) {
        this.products = products;
        this.listings = listings;
        this.sales = sales;
        this.writes = writes;
        this.log = log;
        this.events = events;
        this.jdbc = jdbc;
    }

    void deleteProduct(String sku, Actor actor) {
        delete(List.of(products.lockOne(sku)), actor);
    }

    /** The caller has locked them. */
    public void delete(List<Product> doomed, Actor actor) {
        requireUnused(doomed);
        var keys = doomed.stream().map(Product::key).collect(Collectors.toSet());
        for (String rows : List.of("movement where product_key", "adjustment where product_key", "product where key")) {
            jdbc.sql("delete from " + rows + " = any(?::text[])")
                    .param(Sql.array(keys))
                    .update();
        }
        doomed.forEach(product -> logDeletion(actor, "product", product.sku(), ProductDetails.of(product)));
        events.publishEvent(new ProductsDeleted(keys));
    }

    /** A product that stays takes its values into its name, or nothing would tell it from its siblings. */
    void deleteListing(String id, boolean withProducts, Actor actor) {
        Listing listing = listings.lock(id);
        List<Product> variants = products.lockIn(listing);
        if (withProducts) {
            delete(variants, actor);
        } else {
            requireUnused(variants);
            for (Product each : variants) {
                String values = String.join(" / ", listing.form().valuesOf(each.chosen()));
                String name = values.isEmpty() ? each.name() : each.name() + " (" + values + ")";
                var alone = new ProductDetails(
                        Inputs.shortened(name, Inputs.MAX_NAME_LENGTH),
                        each.price(),
                        each.imageUrl() == null ? listing.firstPicture() : each.imageUrl(),
                        each.saleKey(),
                        null,
                        null);
                writes.update(each, alone, actor);
            }
        }
        jdbc.sql("delete from listing where key = ?").param(listing.key()).update();
        logDeletion(actor, "listing", listing.id(), listing.form());
    }

    /** Takes a checkout's locks in a checkout's order: the products, and then the sale. */
    void deleteSale(String id, Actor actor) {
        Sale sale = sales.get(id);
        // Also before the locks, so that a mistaken click holds up nobody in a sale that is running.
        requireUnused(sale);
        jdbc.sql("select count(*) from (select from product where sale_key = ? order by key for no key update) locked")
                .param(sale.key())
                .query(row -> {});
        sales.lockForEdit(id);
        jdbc.sql("select from sale where key = ? for update").param(sale.key()).query(row -> {});
        requireUnused(sale);
        for (String statement : List.of(
                "update product set sale_key = null, edit_version = edit_version + 1, changed_xid = pg_current_xact_id() where sale_key = ?",
                "delete from dry_run where sale_key = ?",
                "delete from sale where key = ?")) {
            jdbc.sql(statement).param(sale.key()).update();
        }
        logDeletion(actor, "sale", sale.id(), Map.of("name", sale.name()));
    }

    private void requireUnused(List<Product> candidates) {
        var used = jdbc.sql("""
                select sku from product where key = any(?::text[])
                  and ((select true from movement where product_key = key and hold_id is not null limit 1)
                       or key in (select product_key from queue))
                order by key limit 1
                """)
                .param(Sql.column(candidates, Product::key))
                .query(String.class)
                .optional();
        if (used.isPresent()) {
            String detail = " has been ordered or queued for, so it stays. Take it out of its sale to hide it.";
            throw ErrorCode.IN_USE.because(used.get() + detail, used.get()).raise();
        }
    }

    private void requireUnused(Sale sale) {
        boolean used =
                jdbc.sql("""
                select exists (select from sale_product where sale_key = :sale) or exists (select from queue where sale_key = :sale)
                """).param("sale", sale.key()).query(Boolean.class).single();
        if (used) {
            throw ErrorCode.IN_USE.raise("Sale " + sale.id()
                    + " has orders or places in a queue, so it stays. Close and archive it to hide it.");
        }
    }

    private void logDeletion(Actor actor, String kind, String id, Object was) {
        log.record(actor, new ChangeLog.Change(kind + ".deleted", id, Map.of(), was));
    }
}
