package dev.stockade.inventory.waitingroom;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Whoever changes a place holds the row lock of its product. */
@Repository
public record Places(JdbcClient jdbc) {

    /** {@code turnLeft} is what a turn that is given up had left, if it was running. */
    record Entry(
            Account account,
            String productKey,
            int quantity,
            Draw.Rank rank,
            boolean member,
            @Nullable Duration turnLeft,
            boolean isNew) {}

    public static final String CHANGED = "version = place.version + 1, changed_xid = pg_current_xact_id()";

    private static final ResultSetExtractor<Map<Account, Place>> BY_ACCOUNT =
            Sql.toMap((row, n) -> new Account(row.getString("sale_key"), row.getString("buyer_id")), Places::read);

    Map<Account, Place> of(Collection<String> saleKeys, Collection<String> buyerIds) {
        return select("?::text[]", saleKeys, buyerIds).read(jdbc);
    }

    /** In the sales that these products are in. Sales with no room are skipped. */
    public Query<Map<Account, Place>> byProductsQuery(Collection<String> productKeys, Collection<String> buyerIds) {
        return select(
                "array(select key from sale where key = any(" + BuyerUnits.SALES_OF + ") and turn_seconds is not null)",
                productKeys,
                buyerIds);
    }

    private static Query<Map<Account, Place>> select(
            String sales, Collection<String> keys, Collection<String> buyerIds) {
        return Query.of(
                        "select * from place where sale_key = any(" + sales + ") and buyer_id = any(?::text[])",
                        Sql.array(keys),
                        Sql.array(buyerIds))
                .reading(BY_ACCOUNT);
    }

    /** Marks each turn as used by its order. The caller moves the units from the one to the other. */
    public Query<Void> orderedQuery(Map<Place, UUID> orderByTurn) {
        return new Columns<>(orderByTurn.entrySet())
                .add("sale", "text", used -> used.getKey().saleKey())
                .add("buyer", "text", used -> used.getKey().buyerId())
                .add("id", "uuid", Map.Entry::getValue)
                .in("update place set state = 'ORDERED', hold_id = given.id, " + CHANGED + """
                 from %2$s where sale_key = given.sale and buyer_id = given.buyer
                  and sale_key = any(:sale::text[]) and buyer_id = any(:buyer::text[])
                """);
    }

    /** Lets the buyers whose orders have closed join again. */
    public Query<Void> ordersLapsedQuery(Collection<Account> accounts, Collection<UUID> orderIds) {
        return Query.of(
                "update place set state = case when removed_from is null then 'MISSED' else state end, "
                        + "removed_from = case when removed_from is not null then 'MISSED' end, " + CHANGED + """
             where sale_key = any(?::text[]) and buyer_id = any(?::text[]) and hold_id = any(?::uuid[])
            """,
                Sql.column(accounts, Account::saleKey),
                Sql.column(accounts, Account::buyerId),
                Sql.array(orderIds));
    }

    /**
     * Puts the entries in the queue, in their order. A place is left out when it was to be new and another transaction has
     * made it meanwhile.
     */
    Map<Account, Place> queue(Collection<Entry> entries) {
        return new Columns<>(entries)
                .add("sale", "text", entry -> entry.account().saleKey())
                .add("buyer", "text", entry -> entry.account().buyerId())
                .add("product", "text", Entry::productKey)
                .add("quantity", "int", Entry::quantity)
                .add("rank", "bigint", entry -> entry.rank().value())
                .add("arrives", "boolean", entry -> entry.rank().arrives())
                .add("member", "boolean", Entry::member)
                .add("turn_left", "interval", Entry::turnLeft)
                .add("is_new", "boolean", Entry::isNew)
                .in("""
                        with entry as (select * from %2$s), counted as (
                            insert into queue select sale, product, count(*) filter (where is_new) from entry group by 1, 2
                            on conflict (sale_key, product_key) do update set joined = queue.joined + excluded.joined
                        )
                        insert into place (sale_key, buyer_id, product_key, quantity, rank, member, turn_left, state, version)
                        select sale, buyer, product, quantity, rank + case when arrives then nextval('arrival') else 0 end,
                               member, turn_left, 'WAITING', case when is_new then 1 else 0 end
                        from entry
                        on conflict (sale_key, buyer_id) do update
                        set product_key = excluded.product_key, quantity = excluded.quantity, rank = excluded.rank,
                            member = excluded.member, state = 'WAITING', granted = null, turn_ends_at = null, hold_id = null,
                            turn_left = case when place.state = 'WAITING' then place.turn_left else excluded.turn_left end,
                        """ + CHANGED + " where excluded.version = 0 returning *")
                .reading(BY_ACCOUNT)
                .read(jdbc);
    }

    /** Marks the places as members', and moves each to its rank, in their order, unless it is further ahead already. */
    void promote(Map<Account, Draw.Rank> ranks) {
        new Columns<>(ranks.entrySet())
                .add("sale", "text", each -> each.getKey().saleKey())
                .add("buyer", "text", each -> each.getKey().buyerId())
                .add("start", "bigint", each -> each.getValue().value())
                .add("arrives", "boolean", each -> each.getValue().arrives())
                .in("""
                        with ranked as materialized (
                            select sale, buyer, start + case when arrives then nextval('arrival') else 0 end as earned from %2$s
                        )
                        update place set member = true, rank = least(rank, earned),
                        """ + CHANGED + """
                         from ranked where sale_key = sale and buyer_id = buyer
                          and sale_key = any(:sale::text[]) and buyer_id = any(:buyer::text[])
                        """)
                .update(jdbc);
    }

    /** How many buyers have a place in each of the sales. */
    Map<String, Long> countIn(Collection<String> saleKeys) {
        return jdbc.sql("select sale_key, sum(joined) from queue where sale_key = any(?::text[]) group by 1")
                .param(Sql.array(saleKeys))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getLong(2)));
    }

    static Place read(ResultSet row, int n) throws SQLException {
        return withOrder(row, null);
    }

    static Place withOrder(ResultSet row, Hold.@Nullable Status orderStatus) throws SQLException {
        return new Place(
                row.getString("sale_key"),
                row.getString("buyer_id"),
                row.getString("product_key"),
                row.getInt("quantity"),
                row.getLong("rank"),
                row.getBoolean("member"),
                Place.State.valueOf(row.getString("state")),
                row.getInt("version"),
                row.getObject("granted", Integer.class),
                Sql.instantOrNull(row, "turn_ends_at"),
                row.getObject("hold_id", UUID.class),
                orderStatus);
    }
}
