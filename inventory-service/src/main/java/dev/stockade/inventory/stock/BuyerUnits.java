package dev.stockade.inventory.stock;

import dev.stockade.web.sql.Sql;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** How many units each buyer holds or has bought in each sale. */
@Repository
public class BuyerUnits {

    public record Account(String saleKey, String buyerId) {}

    private final JdbcClient jdbc;

    BuyerUnits(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Map<Account, Long> read(Collection<String> saleKeys, Collection<String> buyerIds) {
        if (saleKeys.isEmpty()) {
            return Map.of();
        }
        return toMap(jdbc.sql("select * from buyer_units where sale_key = any(?::text[]) and buyer_id = any(?::text[])")
                .param(Sql.array(saleKeys))
                .param(Sql.array(buyerIds)));
    }

    /** Returns the new sums, which include what other transactions have committed since they were read. */
    public Map<Account, Long> add(Map<Account, Long> deltas) {
        if (deltas.isEmpty()) {
            return Map.of();
        }
        // Sorted, so that two transactions never wait for each other.
        return toMap(jdbc.sql("""
                insert into buyer_units select * from unnest(?::text[], ?::text[], ?::bigint[]) d (sale, buyer, units)
                order by sale collate "C", buyer collate "C"
                on conflict (sale_key, buyer_id) do update set units = buyer_units.units + excluded.units
                returning *
                """)
                .param(Sql.column(deltas.keySet(), Account::saleKey))
                .param(Sql.column(deltas.keySet(), Account::buyerId))
                .param(Sql.array(deltas.values())));
    }

    private static Map<Account, Long> toMap(JdbcClient.StatementSpec statement) {
        var units = new HashMap<Account, Long>();
        statement.query((ResultSet row) -> {
            units.put(new Account(row.getString("sale_key"), row.getString("buyer_id")), row.getLong("units"));
        });
        return units;
    }
}
