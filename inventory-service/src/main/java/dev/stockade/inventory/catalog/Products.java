package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

@Repository
public record Products(JdbcClient jdbc) {
    private static final TypeReference<Map<String, String>> OPTIONS = new TypeReference<>() {};

    /** In sorted order, so that two transactions never wait for each other. */
    private static final String LOCK =
            "select * from product where key = any(?::text[]) order by key for no key update";

    public Map<String, Product> byKey(Collection<String> keys) {
        return byKeyQuery(keys).read(jdbc);
    }

    public Query<Map<String, Product>> byKeyQuery(Collection<String> keys) {
        return select("select * from product where key = any(?::text[])", keys);
    }

    public Map<String, Product> lock(Collection<String> keys) {
        return lockQuery(keys).read(jdbc);
    }

    /** For work that {@link Transactions} runs, since a long wait makes it start again. */
    public Query<Map<String, Product>> lockQuery(Collection<String> keys) {
        return select("select *, " + Transactions.UNLESS_LATE + " from (" + LOCK + ") locked", keys);
    }

    /** For work that is too large to start again. */
    public Map<String, Product> lockForBulkWork(Collection<String> keys) {
        return select(LOCK, keys).read(jdbc);
    }

    /** Returns no rows, which the statements after it would have to wait behind. */
    public Query<Void> lockUnreadQuery(Collection<String> keys) {
        return Query.of(
                "select count(*) from (select from product where key = any(?::text[]) order by key for no key update) locked",
                (Object) Sql.array(keys));
    }

    public Product get(String sku) {
        return only(sku, byKey(List.of(Inputs.keyOf(sku))));
    }

    public Product lockOne(String sku) {
        return only(sku, lock(List.of(Inputs.keyOf(sku))));
    }

    /** By the key of their listing, each in the order of its own key. */
    public Map<String, List<Product>> inListings(Collection<String> listingKeys) {
        return jdbc
                .sql("select * from product where listing_key = any(?::text[]) order by listing_key, key")
                .param(Sql.array(listingKeys))
                .query(Products::read)
                .list()
                .stream()
                .collect(Collectors.groupingBy(product -> requireNonNull(product.listingKey())));
    }

    public List<Product> in(Listing listing) {
        return inListings(List.of(listing.key())).getOrDefault(listing.key(), List.of());
    }

    /** In the order of their keys. */
    public List<Product> lockIn(Listing listing) {
        return jdbc.sql("select * from product where listing_key = ? order by key for no key update")
                .param(listing.key())
                .query(Products::read)
                .list();
    }

    public Page<Product> list(ProductFilter filter, Paging paging) {
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from product where " + filter.condition()
                                + " and key > :after order by key limit :rows",
                        """
                        octet_length(concat(name, options, coalesce(
                            image_url, (select pictures ->> 0 from listing where listing.key = listing_key))))
                        """,
                        "key"))
                .params(filter.parameters())
                .param("after", paging.after(key -> Inputs.id("cursor", key)).orElse(""))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(query, Products::read, paging, Product::key);
    }

    /** Adds the product with no stock. False when it exists already. */
    boolean insert(String sku, ProductDetails details) {
        return write("""
                insert into product (key, sku, name, price, image_url, sale_key, listing_key, options)
                values (:key, :sku, :name, :price, :image, :sale, :listing, :options::jsonb) on conflict (key) do nothing
                """, sku, details);
    }

    void update(String sku, ProductDetails details) {
        write("""
                update product
                set name = :name, price = :price, image_url = :image, sale_key = :sale, listing_key = :listing,
                    options = :options::jsonb, edit_version = edit_version + 1, changed_xid = pg_current_xact_id()
                where key = :key
                """, sku, details);
    }

    /** As the column takes them. */
    public static @Nullable String jsonOf(@Nullable Map<String, String> options) {
        return options == null ? null : JsonMapper.shared().writeValueAsString(options);
    }

    private boolean write(String sql, String sku, ProductDetails details) {
        return jdbc.sql(sql)
                        .param("key", Inputs.keyOf(sku))
                        .param("sku", sku)
                        .param("name", details.name())
                        .param("price", details.price())
                        .param("image", details.imageUrl())
                        .param("sale", details.sale())
                        .param("listing", details.listing())
                        .param("options", jsonOf(details.options()))
                        .update()
                == 1;
    }

    private static Query<Map<String, Product>> select(String sql, Collection<String> keys) {
        return Query.of(sql, (Object) Sql.array(keys))
                .reading(Sql.toMap((row, n) -> row.getString("key"), Products::read));
    }

    private static Product only(String sku, Map<String, Product> found) {
        return found.values().stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownProduct(sku).raise());
    }

    static Product read(ResultSet row, int n) throws SQLException {
        String options = row.getString("options");
        return new Product(
                row.getString("key"),
                row.getString("sku"),
                row.getString("name"),
                row.getInt("price"),
                row.getString("image_url"),
                row.getString("sale_key"),
                row.getString("listing_key"),
                options == null ? null : JsonMapper.shared().readValue(options, OPTIONS),
                row.getInt("total"),
                row.getInt("held"),
                row.getInt("sold"),
                row.getLong("stock_version"),
                row.getLong("edit_version"));
    }
}
