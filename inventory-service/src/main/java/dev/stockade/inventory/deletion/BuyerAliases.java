package dev.stockade.inventory.deletion;

import dev.stockade.contracts.BuyerAlias;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.waitingroom.Places;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Forgets who a buyer was, and keeps what they did to the stock. */
@RestController
class BuyerAliases {
    /** No index finds a buyer's holds, since every checkout would pay for it. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(50);

    /** For a place whose turn nobody is there to take any more. One that is running lapses by itself. */
    static final String ABANDONED = "state = case state when 'WAITING' then 'MISSED' else state end, "
            + "removed_from = case when removed_from is not null then 'MISSED' end, " + Places.CHANGED;

    private final JdbcClient jdbc;
    private final Products products;

    BuyerAliases(JdbcClient jdbc, Products products) {
        this.jdbc = jdbc;
        this.products = products;
    }

    /** Safe to repeat. False, with nothing changed, if the buyer has a hold that is open or that the caller did not count. */
    @PostMapping("/internal/buyer-aliases")
    @Transactional
    boolean replace(@RequestBody BuyerAlias buyer) {
        Sql.allowBulkWork(jdbc, TIME_LIMIT);
        var holds = jdbc.sql("select id, status = 'HELD' from hold where buyer_id in (:buyer, :alias)")
                .params(names(buyer))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getBoolean(2)));
        // Once the alias is in use, this is a repeat, and whatever the buyer has done since is a new person's.
        if (jdbc.sql(
                        "select exists (select from buyer_units where buyer_id = ?) or exists (select from place where buyer_id = ?)")
                .params(buyer.alias(), buyer.alias())
                .query(Boolean.class)
                .single()) {
            return true;
        }
        if (holds.size() != buyer.holds() || holds.containsValue(true)) {
            return false;
        }
        jdbc.sql("update hold set buyer_id = ?, note = null where id = any(?::uuid[])")
                .param(buyer.alias())
                .param(Sql.array(holds.keySet()))
                .update();
        products.lockForBulkWork(jdbc.sql("select product_key from place where buyer_id = ?")
                .param(buyer.buyerId())
                .query((row, n) -> row.getString(1))
                .list());
        boolean orderedMeanwhile = jdbc.sql(
                        "update buyer_units set buyer_id = :alias where buyer_id = :buyer returning open_holds > 0")
                .params(names(buyer))
                .query(Boolean.class)
                .list()
                .contains(true);
        if (orderedMeanwhile) {
            throw Refusal.UNAVAILABLE.raise();
        }
        jdbc.sql("update place set buyer_id = :alias, " + ABANDONED + " where buyer_id = :buyer")
                .params(names(buyer))
                .update();
        for (String table : List.of("blocked_buyer", "member", "wrong_code")) {
            jdbc.sql("delete from " + table + " where buyer_id = ?")
                    .param(buyer.buyerId())
                    .update();
        }
        return true;
    }

    private static Map<String, String> names(BuyerAlias buyer) {
        return Map.of("buyer", buyer.buyerId(), "alias", buyer.alias());
    }
}
