package dev.stockade.inventory.membership;

import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.Map;
import java.util.TreeSet;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The buyers who have redeemed a sale's code. Each sale has a gate for entry, which joins pass together and whatever changes
 * who may enter takes alone. It is taken before any product's lock.
 */
@Repository
public record Members(JdbcClient jdbc) {

    private static final String GATE = "select count(%s(hashtext('entry ' || k))) from unnest(?::text[]) k";

    public void lockEntryShared(Collection<String> saleKeys) {
        lock("pg_advisory_xact_lock_shared", saleKeys);
    }

    public void lockEntry(Collection<String> saleKeys) {
        lock("pg_advisory_xact_lock", saleKeys);
    }

    /** Each with the key of the code that they redeemed. */
    public Map<Account, String> of(Collection<String> saleKeys, Collection<String> buyerIds) {
        return select("?::text[]", saleKeys, buyerIds).read(jdbc);
    }

    /** In the sales that these products are in. Sales with no presale are skipped. */
    public Query<Map<Account, String>> byProductsQuery(Collection<String> productKeys, Collection<String> buyerIds) {
        return select(
                "array(select key from sale where key = any(" + BuyerUnits.SALES_OF
                        + ") and presale_opens_at is not null)",
                productKeys,
                buyerIds);
    }

    /** The transaction loses its race unless each of them is a member. */
    public Query<Void> requireQuery(Collection<Account> accounts) {
        return new Columns<>(accounts)
                .add("sale", "text", Account::saleKey)
                .add("buyer", "text", Account::buyerId)
                .in(
                        "select lost_race() from %2$s where (select true from member where buyer_id = buyer and sale_key = sale) is null");
    }

    /** The caller holds the gates alone. */
    public void add(Map<Account, String> codeKeys) {
        new Columns<>(codeKeys.keySet())
                .add("sale_key", "text", Account::saleKey)
                .add("buyer_id", "text", Account::buyerId)
                .add("code_key", "text", codeKeys::get)
                .in("insert into member (%1$s) select * from %2$s")
                .update(jdbc);
    }

    private static Query<Map<Account, String>> select(
            String sales, Collection<String> keys, Collection<String> buyerIds) {
        return Query.of(
                        "select sale_key, buyer_id, code_key from member where sale_key = any(" + sales
                                + ") and buyer_id = any(?::text[])",
                        Sql.array(keys),
                        Sql.array(buyerIds))
                .reading(Sql.toMap(
                        (row, n) -> new Account(row.getString(1), row.getString(2)), (row, n) -> row.getString(3)));
    }

    private void lock(String function, Collection<String> saleKeys) {
        jdbc.sql(GATE.formatted(function))
                .param(Sql.array(new TreeSet<>(saleKeys)))
                .query(row -> {});
    }
}
