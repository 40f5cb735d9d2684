package dev.stockade.inventory.stock;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import dev.stockade.support.sql.TimeCursor;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The only writer of stock: a product's figures change in the statement that records why. */
@Repository
public record Movements(JdbcClient jdbc) {

    public record Entry(
            @JsonIgnore long id,
            Movement.Kind kind,
            int quantity,
            Instant at,
            @Nullable UUID orderId,
            @Nullable String reason,
            @Nullable String actor) {}

    /** The caller has locked the products' rows, in sorted order. Returns their new levels. */
    public List<StockLevel> apply(List<Movement> movements) {
        return apply(movements, null);
    }

    /** The same, for an operator's own change of stock. */
    public List<StockLevel> apply(List<Movement> movements, @Nullable Actor actor) {
        return applyQuery(movements, actor).read(jdbc);
    }

    public Query<List<StockLevel>> applyQuery(List<Movement> movements, @Nullable Actor actor) {
        return new Columns<>(movements)
                .add("product_key", "text", Movement::productKey)
                .add("kind", "text", Movement::kind)
                .add("quantity", "int", Movement::quantity)
                .add("price", "int", Movement::price)
                .add("hold_id", "uuid", Movement::holdId)
                .add("reason", "text", Movement::reason)
                .add("sale_key", "text", Movement::saleKey)
                .add("actor", "text", movement -> actor == null ? null : actor.name())
                .in("""
                with given as (select * from %2$s), recorded as (
                            insert into movement (product_key, kind, quantity, price, hold_id, reason, actor)
                            select product_key, kind, quantity, price, hold_id, reason, actor from given
                        ), in_sales as (
                            insert into sale_product as s
                            select sale_key, product_key, sum(quantity * held), sum(quantity * sold)
                            from given join movement_kind using (kind) where sale_key is not null group by 1, 2
                            on conflict (sale_key, product_key) do update
                            set held = s.held + excluded.held, sold = s.sold + excluded.sold
                        ), net as (
                    select product_key, sum(quantity * total) as total, sum(quantity * held) as held,
                           sum(quantity * sold) as sold
                    from given join movement_kind using (kind)
                    group by product_key
                )
                update product p
                set total = p.total + net.total, held = p.held + net.held, sold = p.sold + net.sold,
                    stock_version = p.stock_version + 1,
                    changed_xid = pg_current_xact_id()
                from net
                where p.key = net.product_key and p.key = any(:product_key::text[])
                returning p.key, p.total - p.held - p.sold, p.stock_version
                """)
                .listing((row, n) -> new StockLevel(row.getString(1), row.getInt(2), row.getLong(3)));
    }

    public Page<Entry> of(String productKey, boolean newestFirst, Paging paging) {
        var after = TimeCursor.of(paging, Long::valueOf)
                .orElse(new TimeCursor(newestFirst ? Inputs.END_OF_TIME : Instant.EPOCH, "0"));
        var entries = jdbc.sql("select *, hold_id as order_id from movement where product_key = ? and (at, id) "
                        + (newestFirst
                                ? "< (?, ?::bigint) order by at desc, id desc"
                                : "> (?, ?::bigint) order by at, id")
                        + " limit ?")
                .params(productKey, after.timestamp(), after.id(), paging.rowsToFetch())
                .query(Entry.class)
                .list();
        return paging.pageOf(entries, last -> new TimeCursor(last.at(), Long.toString(last.id())).text());
    }
}
