package dev.stockade.inventory.presale;

import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.Loop;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Counts each buyer's wrong codes in a sale, for an hour from the first. */
@Repository
record WrongCodes(JdbcClient jdbc) {

    private static final String IS_OVER = "w.since < now() - interval '1 hour'";

    Map<Account, Integer> of(Collection<String> saleKeys, Collection<String> buyerIds) {
        return jdbc.sql(
                        "select sale_key, buyer_id, tries from wrong_code w where sale_key = any(?::text[]) and buyer_id = any(?::text[]) and ("
                                + IS_OVER + ") is false")
                .param(Sql.array(saleKeys))
                .param(Sql.array(buyerIds))
                .query(Sql.toMap(
                        (row, n) -> new Account(row.getString(1), row.getString(2)), (row, n) -> row.getInt(3)));
    }

    void store(Map<Account, Integer> tries) {
        new Columns<>(tries.keySet())
                .add("sale_key", "text", Account::saleKey)
                .add("buyer_id", "text", Account::buyerId)
                .add("tries", "int", tries::get)
                .in("insert into wrong_code as w (%1$s) select * from %2$s on conflict (buyer_id, sale_key) do update "
                        + "set tries = excluded.tries, since = case when " + IS_OVER + " then now() else w.since end")
                .update(jdbc);
    }

    @Bean
    Loop oldWrongCodesLoop() {
        return Loop.every(
                "old-wrong-codes",
                Duration.ofMinutes(1),
                () -> jdbc.sql("delete from wrong_code w where " + IS_OVER).update());
    }
}
