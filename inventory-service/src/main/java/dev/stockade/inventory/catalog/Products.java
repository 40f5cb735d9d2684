package dev.stockade.inventory.catalog;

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

@Repository
public record Products(JdbcClient jdbc) {

    public Map<String, Product> byKey(Collection<String> keys) {
        return byKeyQuery(keys).read(jdbc);
    }

    public Query<Map<String, Product>> byKeyQuery(Collection<String> keys) {
        return select("select * from product where key = any(?::text[])", keys);
    }

    public Map<String, Product> lock(Collection<String> keys) {
        return lockQuery(keys).read(jdbc);
    }

    /** Locks in sorted order, so that two transactions never wait for each other. */
    public Query<Map<String, Product>> lockQuery(Collection<String> keys) {
        return select("select * from product where key = any(?::text[]) order by key for no key update", keys);
    }

    /** The same, with no rows that the statements after it would have to wait behind. */
    public Query<Void> lockUnreadQuery(Collection<String> keys) {
        return Query.of(
                "select count(*) from (select from product where key = any(?::text[]) order by key for no key update) locked",
                (Object) Sql.array(keys));
    }

    Product get(String sku) {
        return only(sku, byKey(List.of(Inputs.keyOf(sku))));
    }

    Product lockOne(String sku) {
        return only(sku, lock(List.of(Inputs.keyOf(sku))));
    }

    Page<Product> list(@Nullable String saleKey, boolean withDrafts, @Nullable String search, Paging paging) {
        String filter = saleKey != null ? "sale_key = :sale" : (withDrafts ? "true" : "sale_key is not null");
        if (search != null) {
            // PostgreSQL's own lower() knows only ASCII in the C locale, so each letter is given in both its cases.
            filter += " and (name ~ :search or sku ~ :search)";
        }
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from product where " + filter + " and key > :after order by key limit :rows",
                        "octet_length(name) + coalesce(octet_length(image_url), 0)",
                        "key"))
                .param("sale", saleKey)
                .param("search", search == null ? null : inAnyCase(search))
                .param("after", paging.after(key -> Inputs.id("cursor", key)).orElse(""))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(query, Products::read, paging, Product::key);
    }

    /** A regular expression that finds exactly this text. */
    private static String inAnyCase(String text) {
        return text.codePoints()
                .mapToObj(
                        c -> "[\\U%08x\\U%08x\\U%08x]".formatted(c, Character.toLowerCase(c), Character.toUpperCase(c)))
                .collect(Collectors.joining());
    }

    /** Adds the product with no stock. False when it exists already. */
    boolean insert(String sku, ProductDetails details) {
        return jdbc.sql("""
                        insert into product (key, sku, name, price, image_url, sale_key) values (?, ?, ?, ?, ?, ?)
                        on conflict do nothing
                        """)
                        .params(Inputs.keyOf(sku), sku, details.name(), details.price())
                        .param(details.imageUrl())
                        .param(details.sale())
                        .update()
                == 1;
    }

    void update(String key, ProductDetails details) {
        jdbc.sql("""
                update product
                set name = ?, price = ?, image_url = ?, sale_key = ?,
                    edit_version = edit_version + 1, changed_xid = pg_current_xact_id()
                where key = ?
                """)
                .params(details.name(), details.price())
                .param(details.imageUrl())
                .param(details.sale())
                .param(key)
                .update();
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
        return new Product(
                row.getString("key"),
                row.getString("sku"),
                row.getString("name"),
                row.getInt("price"),
                row.getString("image_url"),
                row.getString("sale_key"),
                row.getInt("total"),
                row.getInt("held"),
                row.getInt("sold"),
                row.getLong("stock_version"),
                row.getLong("edit_version"));
    }
}
