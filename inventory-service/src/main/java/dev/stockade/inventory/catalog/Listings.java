package dev.stockade.inventory.catalog;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Whoever changes a listing's options, or those of a product in it, locks the listing first and its products after. */
@Repository
public record Listings(JdbcClient jdbc, JsonMapper json) {
    /** All that a product shows of its listing. */
    record Label(String id, @Nullable String picture) {}

    private static final TypeReference<List<String>> PICTURES = new TypeReference<>() {};
    private static final TypeReference<List<ListingForm.Option>> OPTIONS = new TypeReference<>() {};

    /** The description counts twice, for its HTML. */
    private static final String PAGE = """
            select *, 2 * coalesce(octet_length(description), 0) + octet_length(concat(name, pictures, options)) + (
                select coalesce(sum(150 + octet_length(concat(p.name, p.options, coalesce(p.image_url, pictures ->> 0)))), 0)
                from product p where listing_key = listing.key
            ) as bytes
            from listing where key = any(array(
                select distinct key from (%s) chosen (key) where key > :after order by key limit :rows))
            """;

    public Map<String, Listing> byKey(Collection<String> keys) {
        return select("", keys);
    }

    public Listing get(String id) {
        return only(id, byKey(List.of(Inputs.keyOf(id))));
    }

    public Listing lock(String id) {
        return only(id, select("for no key update", List.of(Inputs.keyOf(id))));
    }

    /** Locks them in sorted order, and gives the edit version of each. */
    public Map<String, Long> lockVersions(Collection<String> keys) {
        return jdbc.sql(
                        "select key, edit_version from listing where key = any(?::text[]) order by key for no key update")
                .param(Sql.array(keys))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getLong(2)));
    }

    Map<String, Label> labels(Collection<String> keys) {
        return keys.isEmpty()
                ? Map.of()
                : jdbc.sql("select key, id, pictures ->> 0 from listing where key = any(?::text[])")
                        .param(Sql.array(keys))
                        .query(Sql.toMap(
                                (row, n) -> row.getString(1),
                                (row, n) -> new Label(row.getString(2), row.getString(3))));
    }

    /** Those that have a product which the filter finds. */
    public Page<Listing> withProducts(ProductFilter filter, Paging paging) {
        return page("select listing_key from product where " + filter.condition(), filter.parameters(), paging);
    }

    public Page<Listing> all(Paging paging) {
        return page("select key from listing", Map.of(), paging);
    }

    /** Also those whose products were ordered in the sale and have left it. */
    public Page<Listing> everIn(String saleKey, Paging paging) {
        return page("""
                select listing_key from product where sale_key = :sale
                union all select listing_key from sale_product s join product on key = product_key where s.sale_key = :sale
                """, Map.of("sale", saleKey), paging);
    }

    /** Takes the forms by id, leaves out those that exist already, and returns the number of the others. */
    public int insert(Map<String, ListingForm> forms) {
        return write(forms, "insert into listing (%1$s) select * from %2$s on conflict do nothing returning 1");
    }

    public void update(Map<String, ListingForm> forms) {
        write(forms, """
                update listing l
                set name = given.name, description = given.description, pictures = given.pictures, options = given.options,
                    edit_version = edit_version + 1
                from %2$s where l.key = given.key and l.key = any(:key::text[]) returning 1
                """);
    }

    private int write(Map<String, ListingForm> forms, String sql) {
        return new Columns<>(forms.entrySet())
                .add("key", "text", each -> Inputs.keyOf(each.getKey()))
                .add("id", "text", Map.Entry::getKey)
                .add("name", "text", each -> each.getValue().name())
                .add("description", "text", each -> each.getValue().description())
                .add(
                        "pictures",
                        "jsonb",
                        each -> json.writeValueAsString(each.getValue().pictures()))
                .add(
                        "options",
                        "jsonb",
                        each -> json.writeValueAsString(each.getValue().options()))
                .in(sql)
                .listing((row, n) -> n)
                .read(jdbc)
                .size();
    }

    private Page<Listing> page(String keys, Map<String, ?> parameters, Paging paging) {
        var query = jdbc.sql(ByteLimit.PAGE.around(PAGE.formatted(keys), "bytes", "key"))
                .params(parameters)
                .param("after", paging.after(key -> Inputs.id("cursor", key)).orElse(""))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(query, this::read, paging, Listing::key);
    }

    private Map<String, Listing> select(String lock, Collection<String> keys) {
        return jdbc.sql("select * from listing where key = any(?::text[]) " + lock)
                .param(Sql.array(keys))
                .query(Sql.toMap((row, n) -> row.getString("key"), this::read));
    }

    private static Listing only(String id, Map<String, Listing> found) {
        return found.values().stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownListing(id).raise());
    }

    private Listing read(ResultSet row, int n) throws SQLException {
        var form = new ListingForm(
                row.getString("name"),
                row.getString("description"),
                json.readValue(row.getString("pictures"), PICTURES),
                json.readValue(row.getString("options"), OPTIONS));
        return new Listing(row.getString("id"), form, row.getLong("edit_version"));
    }
}
