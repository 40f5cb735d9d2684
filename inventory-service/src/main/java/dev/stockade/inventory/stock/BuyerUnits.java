package dev.stockade.inventory.stock;

import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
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
        public static final Tally ANY = new Tally(Long.MAX_VALUE, Integer.MAX_VALUE, MAX_UNPAID);

        public Tally plus(Tally more) {
            return new Tally(units + more.units, openHolds + more.openHolds, unpaid + more.unpaid);
        }
    }

    /** The most unpaid orders that are counted for one account. */
    public static final int MAX_UNPAID = 1000;

    /** As SQL, the keys of the sales that some products are in. Its parameter is the products' keys. */
    public static final String SALES_OF =
            "array(select distinct sale_key from product where key = any(?::text[]) order by 1)";

    private static final String RECENTLY_UNPAID =
            "(select count(*) from unnest(unpaid_at) at where at > now() - interval '1 hour')";

    public Map<Account, Tally> read(Collection<String> saleKeys, Collection<String> buyerIds) {
        return select("?::text[]", saleKeys, buyerIds).read(jdbc);
    }

    /** In the sales that these products are in. */
    public Query<Map<Account, Tally>> byProductsQuery(Collection<String> productKeys, Collection<String> buyerIds) {
        return select(SALES_OF, productKeys, buyerIds);
    }

    private static Query<Map<Account, Tally>> select(
            String sales, Collection<String> keys, Collection<String> buyerIds) {
        return Query.of("""
            select sale_key, buyer_id, units, open_holds, %s
                        from buyer_units where sale_key = any(%s) and buyer_id = any(?::text[])
            """.formatted(RECENTLY_UNPAID, sales), Sql.array(keys), Sql.array(buyerIds))
                .reading(Sql.toMap(
                        (row, n) -> new Account(row.getString(1), row.getString(2)),
                        (row, n) -> new Tally(row.getLong(3), row.getInt(4), row.getInt(5))));
    }

    /**
     * The transaction loses its race if a sum, with what others have committed since it was read, is above {@code most}.
     * Sorted, so that two transactions never wait for each other.
     */
    public Query<Void> addQuery(Map<Account, Tally> deltas, Function<Account, Tally> most) {
        return new Columns<>(deltas.entrySet())
                .add("sale", "text", delta -> delta.getKey().saleKey())
                .add("buyer", "text", delta -> delta.getKey().buyerId())
                .add("units", "bigint", delta -> delta.getValue().units())
                .add("holds", "int", delta -> delta.getValue().openHolds())
                .add("unpaid", "int", delta -> delta.getValue().unpaid())
                .add("most_units", "bigint", delta -> most.apply(delta.getKey()).units())
                .add("most_holds", "int", delta -> most.apply(delta.getKey()).openHolds())
                .add("most_unpaid", "int", delta -> most.apply(delta.getKey()).unpaid())
                .in("""
                        with given as (select * from %2$s), added as (
                insert into buyer_units as b (sale_key, buyer_id, units, open_holds, unpaid_at)
                select sale, buyer, units, holds, array_fill(now(), array[unpaid]) from given
                order by sale collate "C", buyer collate "C"
                on conflict (sale_key, buyer_id) do update
                set units = b.units + excluded.units, open_holds = b.open_holds + excluded.open_holds,
                    unpaid_at = (excluded.unpaid_at || b.unpaid_at)[1 : MAX_UNPAID]
                returning sale_key, buyer_id, units, open_holds, RECENTLY_UNPAID as unpaid
            )
            select lost_race() from (
                select sale, buyer, most_units, most_holds, most_unpaid from given
                union all select sale_key, buyer_id, -units, -open_holds, -unpaid from added
            ) room group by sale, buyer having sum(most_units) < 0 or sum(most_holds) < 0 or sum(most_unpaid) < 0
            """.replace("MAX_UNPAID", Integer.toString(MAX_UNPAID))
                        .replace("RECENTLY_UNPAID", RECENTLY_UNPAID));
    }
}
