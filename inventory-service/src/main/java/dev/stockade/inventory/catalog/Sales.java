package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ByteLimit;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final String RULES = """
            key, id, name, opens_at, closes_at, limit_per_buyer, max_unpaid_orders, hold_seconds, turn_seconds, paused, ships, visibility,
            presale_opens_at, presale_round, challenge,
            edit_version, rank_floor, (select checkout_seen_at from shop where only_row), clock_timestamp() as read_at
            """;
    private static final String SELECT = "select " + RULES + " from sale ";
    private static final String SELECT_VIEW = "select description, hero_url, " + RULES + " from sale ";
    private static final String SHARE = "select count(pg_advisory_xact_lock_shared(hashtext('sale ' || k))), "
            + Transactions.UNLESS_LATE + " from unnest(%s) k";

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
    public SaleView lockForEdit(String id) {
        jdbc.sql("select count(pg_advisory_xact_lock(hashtext('sale ' || ?)))")
                .param(Inputs.keyOf(id))
                .query(row -> {});
        return view(id);
    }

    public Sale get(String id) {
        Sale sale = byKey(List.of(Inputs.keyOf(id))).get(Inputs.keyOf(id));
        if (sale == null) {
            throw Refusal.unknownSale(id).raise();
        }
        return sale;
    }

    /** To buyers an archived sale does not exist. */
    public Sale getShown(String id) {
        Sale sale = get(id);
        if (!sale.isShown()) {
            throw Refusal.unknownSale(id).raise();
        }
        return sale;
    }

    /** Until this transaction ends. Refuses a sale that does not exist. */
    public void keepFromDeletion(String key) {
        if (jdbc.sql("select key from sale where key = ? for key share")
                .param(key)
                .query(String.class)
                .optional()
                .isEmpty()) {
            throw Refusal.unknownSale(key).raise();
        }
    }

    public SaleView view(String id) {
        return jdbc.sql(SELECT_VIEW + "where key = ?")
                .param(Inputs.keyOf(id))
                .query(Sales::readView)
                .optional()
                .orElseThrow(() -> Refusal.unknownSale(id).raise());
    }

    Page<SaleView> list(Set<Sale.Visibility> wanted, Paging paging) {
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        SELECT_VIEW + "where visibility = any(?::text[]) and key > ? order by key limit ?",
                        "octet_length(concat(name, hero_url, description, description))",
                        "key"))
                .param(Sql.array(wanted))
                .param(paging.after(key -> Inputs.id("cursor", key)).orElse(""))
                .param(paging.rowsToFetch());
        return ByteLimit.page(
                query, Sales::readView, paging, view -> view.sale().key());
    }

    /** False when the sale exists already. */
    public boolean insert(String id, SaleForm form) {
        return write("""
                insert into sale (key, id, name, opens_at, closes_at, limit_per_buyer, hold_seconds, turn_seconds, paused,
                                  max_unpaid_orders, description, hero_url, visibility, ships, presale_opens_at, challenge)
                values (:key, :id, :name, :opensAt::timestamptz, :closesAt::timestamptz, :limit, :hold, :turn, :paused,
                        :maxUnpaid, :description, :hero, :visibility, :ships, :presale::timestamptz, :challenge)
                on conflict do nothing
                """, id, form);
    }

    void update(String id, SaleForm form) {
        write("""
                update sale
                set name = :name, opens_at = :opensAt::timestamptz, closes_at = :closesAt::timestamptz,
                    limit_per_buyer = :limit, hold_seconds = :hold, turn_seconds = :turn, paused = :paused,
                    max_unpaid_orders = :maxUnpaid, description = :description, hero_url = :hero, visibility = :visibility,
                    ships = :ships, presale_opens_at = :presale::timestamptz, challenge = :challenge, edit_version = edit_version + 1,
                    presale_round = presale_round + case
                        when presale_opens_at <= clock_timestamp()
                         and coalesce(:presale::timestamptz, :opensAt::timestamptz) > clock_timestamp() then 1 else 0 end,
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
                        .param("presale", form.presaleOpensAt())
                        .param("challenge", form.challenge())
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
                        .param("ships", form.ships())
                        .param("description", form.description())
                        .param("hero", form.heroUrl())
                        .param("visibility", form.visibility())
                        .update()
                == 1;
    }

    private static SaleView readView(ResultSet row, int n) throws SQLException {
        return new SaleView(read(row, n), row.getString("description"), row.getString("hero_url"));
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
                row.getBoolean("ships"),
                Sale.Visibility.valueOf(row.getString("visibility")),
                Sql.instantOrNull(row, "presale_opens_at"),
                row.getBoolean("challenge"),
                row.getInt("presale_round"),
                row.getLong("edit_version"),
                row.getLong("rank_floor"),
                Sql.instant(row, "checkout_seen_at"),
                Sql.instant(row, "read_at"));
    }
}
