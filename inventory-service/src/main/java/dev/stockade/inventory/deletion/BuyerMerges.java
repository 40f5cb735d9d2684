package dev.stockade.inventory.deletion;

import dev.stockade.contracts.BuyerMerge;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.waitingroom.Places;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.Sql;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Makes two ids of one person into one, so that a sale's limit counts all that they have. */
@RestController
class BuyerMerges {

    private final JdbcClient jdbc;
    private final Products products;

    BuyerMerges(JdbcClient jdbc, Products products) {
        this.jdbc = jdbc;
        this.products = products;
    }

    /** Safe to repeat. */
    @PostMapping("/internal/buyer-merges")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    void merge(@RequestBody BuyerMerge buyer) {
        Sql.allowBulkWork(jdbc, BuyerAliases.TIME_LIMIT);
        on(buyer, "update hold set buyer_id = :into where buyer_id = :buyer").update();
        products.lockForBulkWork(on(buyer, "select product_key from place where buyer_id = :buyer")
                .query((row, n) -> row.getString(1))
                .list());
        on(buyer, """
                with moved as (delete from buyer_units where buyer_id = :buyer returning *)
                insert into buyer_units as b (buyer_id, sale_key, units, open_holds, unpaid_at)
                select :into, sale_key, units, open_holds, unpaid_at from moved
                on conflict (buyer_id, sale_key) do update
                set units = b.units + excluded.units, open_holds = b.open_holds + excluded.open_holds,
                    unpaid_at = array(select unnest(b.unpaid_at || excluded.unpaid_at) order by 1 desc limit 1000)
                """).update();
        on(buyer, "update member set buyer_id = :into where " + inOneSpellingOnly("member"))
                .update();
        on(buyer, "update place set buyer_id = :into, " + Places.CHANGED + " where " + inOneSpellingOnly("place"))
                .update();
        // What is left is a second place or membership in one sale. An erasure of the person would not find it.
        on(
                        buyer,
                        "update place set buyer_id = 'merged-' || gen_random_uuid(), " + BuyerAliases.ABANDONED
                                + " where buyer_id = :buyer")
                .update();
        on(buyer, "delete from member where buyer_id = :buyer").update();
        // An order that was placed meanwhile has had its units moved, and not its hold.
        if (on(buyer, "select exists (select from hold where buyer_id = :buyer)")
                .query(Boolean.class)
                .single()) {
            throw Refusal.UNAVAILABLE.raise();
        }
    }

    private static String inOneSpellingOnly(String table) {
        return "buyer_id = :buyer and not exists (select from " + table
                + " other where buyer_id = :into and other.sale_key = " + table + ".sale_key)";
    }

    private JdbcClient.StatementSpec on(BuyerMerge buyer, String sql) {
        return jdbc.sql(sql).param("buyer", buyer.buyerId()).param("into", buyer.into());
    }
}
