package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Each sale has a gate, which orders pass together and an edit takes alone. It is an advisory lock because those are
 * granted in turn: a crowd sharing the sale's row could keep the stop button waiting for ever.
 */
@Repository
public record Sales(JdbcClient jdbc) {

    private static final String SELECT =
            "select *, (select checkout_seen_at from shop where only_row), clock_timestamp() as read_at from sale ";
    private static final String SHARE =
            "select count(pg_advisory_xact_lock_shared(hashtext('sale ' || k))) from unnest(%s) k";

    public Map<String, Sale> byKey(Collection<String> keys) {
        return jdbc.sql(SELECT + "where key = any(?::text[])").param(Sql.array(keys)).query(Sales::read).list().stream()
                .collect(Collectors.toMap(Sale::key, sale -> sale));
    }

    public Query<Map<String, Sale>> ofProductsQuery(Collection<String> productKeys) {
        return Query.of(SELECT + "where key = any(" + BuyerUnits.SALES_OF + ")", (Object) Sql.array(productKeys))
                .reading(Sql.toMap((row, n) -> row.getString("key"), Sales::read));
    }

    /** Reads sales that cannot be edited until this transaction ends. */
    public Map<String, Sale> lockShared(Collection<String> keys) {
        jdbc.sql(SHARE.formatted("?::text[]"))
                .param(Sql.array(new TreeSet<>(keys)))
                .query(row -> {});
        return byKey(keys);
    }

    /** Keeps the products' sales from being edited until this transaction ends. */
    public Query<Void> lockSharedQuery(Collection<String> productKeys) {
        return Query.of(SHARE.formatted(BuyerUnits.SALES_OF), (Object) Sql.array(productKeys));
    }

    /** Waits for the orders in flight, and keeps new ones out until this transaction ends. */
    Sale lockForEdit(String id) {
        jdbc.sql("select count(pg_advisory_xact_lock(hashtext('sale ' || ?)))")
                .param(Inputs.keyOf(id))
                .query(row -> {});
        return get(id);
    }

    public Sale get(String id) {
        Sale sale = byKey(List.of(Inputs.keyOf(id))).get(Inputs.keyOf(id));
        if (sale == null) {
            throw Refusal.unknownSale(id).raise();
        }
        return sale;
    }

    Page<Sale> list(Paging paging) {
        var sales = jdbc.sql(SELECT + "where key > ? order by key limit ?")
                .params(paging.after(key -> Inputs.id("cursor", key)).orElse(""), paging.rowsToFetch())
                .query(Sales::read)
                .list();
        return paging.pageOf(sales, Sale::key);
    }

    /** False when the sale exists already. */
    boolean insert(String id, SaleForm form) {
        return write("""
                insert into sale (key, id, name, opens_at, closes_at, limit_per_buyer, hold_seconds, turn_seconds, paused,
                                  max_unpaid_orders)
                values (:key, :id, :name, :opensAt::timestamptz, :closesAt::timestamptz, :limit, :hold, :turn, :paused,
                        :maxUnpaid)
                on conflict do nothing
                """, id, form);
    }

    void update(String id, SaleForm form) {
        write("""
                update sale
                set name = :name, opens_at = :opensAt::timestamptz, closes_at = :closesAt::timestamptz,
                    limit_per_buyer = :limit, hold_seconds = :hold, turn_seconds = :turn, paused = :paused,
                    max_unpaid_orders = :maxUnpaid, edit_version = edit_version + 1,
                    rank_floor = rank_floor + case
                        when coalesce(opens_at <= clock_timestamp(), true) and :opensAt::timestamptz > clock_timestamp()
                        then :ranks else 0 end
                where key = :key
                """, id, form);
    }

    private boolean write(String sql, String id, SaleForm form) {
        return jdbc.sql(sql)
                        .param("key", Inputs.keyOf(id))
                        .param("id", id)
                        .param("name", form.name())
                        .param("opensAt", form.opensAt())
                        .param("closesAt", form.closesAt())
                        .param("limit", form.limitPerBuyer())
                        .param("hold", form.holdSeconds())
                        .param("maxUnpaid", form.maxUnpaidOrders())
                        .param("ranks", Sale.RANKS_PER_OPENING)
                        .param(
                                "turn",
                                form.waitingRoom() == null
                                        ? null
                                        : form.waitingRoom().turnSeconds())
                        .param("paused", form.paused())
                        .update()
                == 1;
    }

    private static Sale read(ResultSet row, int n) throws SQLException {
        Integer turnSeconds = row.getObject("turn_seconds", Integer.class);
        return new Sale(
                row.getString("id"),
                row.getString("name"),
                Sql.instantOrNull(row, "opens_at"),
                Sql.instantOrNull(row, "closes_at"),
                row.getObject("limit_per_buyer", Integer.class),
                row.getObject("max_unpaid_orders", Integer.class),
                row.getInt("hold_seconds"),
                turnSeconds == null ? null : new Sale.WaitingRoom(turnSeconds),
                row.getBoolean("paused"),
                row.getLong("edit_version"),
                row.getLong("rank_floor"),
                Sql.instant(row, "checkout_seen_at"),
                Sql.instant(row, "read_at"));
    }
}
