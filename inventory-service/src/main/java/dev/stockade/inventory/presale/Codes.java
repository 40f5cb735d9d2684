package dev.stockade.inventory.presale;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SimplePropertyRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Whoever redeems a code, or changes its uses, holds its sale's gate for entry alone. */
@Repository
record Codes(JdbcClient jdbc) {

    record Key(String saleKey, String codeKey) {}

    record Totals(long codes, long uses, long used) {}

    /** Leaves out one that the sale has. Returns those that were added. */
    List<String> add(String saleKey, List<String> codes, int uses, @Nullable String batch) {
        return new Columns<>(codes)
                .add("sale_key", "text", code -> saleKey)
                .add("key", "text", Code::keyOf)
                .add("code", "text", code -> code)
                .add("uses", "int", code -> uses)
                .add("batch", "text", code -> batch)
                .in("insert into presale_code (%1$s) select * from %2$s on conflict do nothing returning code")
                .listing((row, n) -> row.getString(1))
                .read(jdbc);
    }

    List<Code> ofBatch(String saleKey, String batch) {
        return jdbc.sql("select * from presale_code where sale_key = ? and batch = ? order by id")
                .params(saleKey, batch)
                .query(Code.class)
                .list();
    }

    Optional<Code> find(String saleKey, String code) {
        var key = new Key(saleKey, Code.keyOf(code));
        return Optional.ofNullable(byKey(List.of(key)).get(key));
    }

    Map<Key, Code> byKey(Collection<Key> keys) {
        return columnsOf(keys)
                .in(
                        "select found.* from %2$s, lateral (select * from presale_code where sale_key = sale and key = wanted limit 1) found")
                .reading(Sql.toMap(
                        (row, n) -> new Key(row.getString("sale_key"), row.getString("key")),
                        new SimplePropertyRowMapper<>(Code.class)))
                .read(jdbc);
    }

    void use(Map<Key, Integer> times) {
        columnsOf(times.keySet()).add("times", "int", times::get).in("""
                        update presale_code set used = used + times from %2$s
                        where sale_key = sale and key = wanted and sale_key = any(:sale::text[]) and key = any(:wanted::text[])
                          """).update(jdbc);
    }

    void setUses(String saleKey, String code, int uses) {
        jdbc.sql("update presale_code set uses = ? where sale_key = ? and key = ?")
                .params(uses, saleKey, Code.keyOf(code))
                .update();
    }

    /** Returns how many had uses left. */
    int withdrawAll(String saleKey) {
        return jdbc.sql("update presale_code set uses = used where sale_key = ? and uses > used")
                .param(saleKey)
                .update();
    }

    Totals totals(String saleKey) {
        return jdbc.sql(
                        "select count(*) as codes, coalesce(sum(uses), 0) as uses, coalesce(sum(used), 0) as used from presale_code where sale_key = ?")
                .param(saleKey)
                .query(Totals.class)
                .single();
    }

    /** Newest first. */
    Page<Code> list(String saleKey, Paging paging) {
        var codes = jdbc.sql(
                        "select * from presale_code where sale_key = ? and id > 0 and id < ? order by id desc limit ?")
                .params(saleKey, paging.after(Long::valueOf).orElse(Long.MAX_VALUE), paging.rowsToFetch())
                .query(Code.class)
                .list();
        return paging.pageOf(codes, last -> Long.toString(last.id()));
    }

    private static Columns<Key> columnsOf(Collection<Key> keys) {
        return new Columns<>(keys).add("sale", "text", Key::saleKey).add("wanted", "text", Key::codeKey);
    }
}
