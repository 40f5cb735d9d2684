package dev.stockade.inventory.stock;

import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What each buyer holds, has bought and has left unpaid in each sale. */
@Repository
public record BuyerUnits(JdbcClient jdbc) {

    public record Account(String saleKey, String buyerId) {
        public static Account of(Place place) {
            return new Account(place.saleKey(), place.buyerId());
        }

        public static Account of(Join join) {
            return new Account(join.saleKey(), join.buyerId());
        }
    }

    /** {@code units} are held or sold. {@code unpaid} counts the last hour's orders that the buyer cancelled or let expire. */
    public record Tally(long units, int openHolds, int unpaid) {

        public static final Tally NONE = new Tally(0, 0, 0);

        public Tally plus(Tally more) {
            return new Tally(units + more.units, openHolds + more.openHolds, unpaid + more.unpaid);
        }
    }

    /** The most unpaid orders that are counted for one account. */
    public static final int MAX_UNPAID = 1000;

    private static final String COLUMNS = """
            sale_key, buyer_id, units, open_holds,
            (select count(*) from unnest(unpaid_at) at where at > now() - interval '1 hour') as unpaid
            """;

    public Map<Account, Tally> read(Collection<String> saleKeys, Collection<String> buyerIds) {
        if (saleKeys.isEmpty()) {
            return Map.of();
        }
        return toMap(jdbc.sql("select " + COLUMNS
                        + "from buyer_units where sale_key = any(?::text[]) and buyer_id = any(?::text[])")
                .param(Sql.array(saleKeys))
                .param(Sql.array(buyerIds)));
    }

    /** Returns the new sums, which include what other transactions have committed since they were read. */
    public Map<Account, Tally> add(Map<Account, Tally> deltas) {
        if (deltas.isEmpty()) {
            return Map.of();
        }
        // Sorted, so that two transactions never wait for each other.
        return toMap(jdbc.sql("""
                        insert into buyer_units as b (sale_key, buyer_id, units, open_holds, unpaid_at)
                        select sale, buyer, units, holds, array_fill(now(), array[unpaid])
                        from unnest(?::text[], ?::text[], ?::bigint[], ?::int[], ?::int[]) d (sale, buyer, units, holds, unpaid)
                        order by sale collate "C", buyer collate "C"
                        on conflict (sale_key, buyer_id) do update
                        set units = b.units + excluded.units, open_holds = b.open_holds + excluded.open_holds,
                            unpaid_at = (excluded.unpaid_at || b.unpaid_at)[1:?]
                        returning
                        """ + COLUMNS)
                .param(Sql.column(deltas.keySet(), Account::saleKey))
                .param(Sql.column(deltas.keySet(), Account::buyerId))
                .param(Sql.column(deltas.values(), Tally::units))
                .param(Sql.column(deltas.values(), Tally::openHolds))
                .param(Sql.column(deltas.values(), Tally::unpaid))
                .param(MAX_UNPAID));
    }

    private static Map<Account, Tally> toMap(JdbcClient.StatementSpec statement) {
        return statement.query(Sql.toMap(
                (row, n) -> new Account(row.getString("sale_key"), row.getString("buyer_id")),
                (row, n) -> new Tally(row.getLong("units"), row.getInt("open_holds"), row.getInt("unpaid"))));
    }
}
