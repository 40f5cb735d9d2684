package dev.stockade.inventory.waitingroom;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import dev.stockade.web.sql.Sql;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What has changed in a sale's waiting room, from which a gateway keeps its copy. */
@Component
class RoomFeed {

    /**
     * Where a reader stands: after {@code buyerId} among the places changed by transaction {@code xid}. In the middle
     * of a pass, {@code horizon} is the oldest transaction that was running when the pass began. The next pass starts
     * from there, so it reads some places twice and misses no late commit.
     */
    record Cursor(String xid, String buyerId, @Nullable String horizon) {}

    record Request(String saleId, @Nullable Cursor cursor) {}

    record Line(String productKey, String sku, int available, int held, boolean onSale) {}

    record Changes(Sale sale, boolean hasOpened, List<Line> lines, List<Place> places, Cursor next, boolean more) {}

    /** One of the two. */
    record Answer(@Nullable Changes changes, @Nullable Refusal refusal) {}

    private record Changed(Place place, String xid) {}

    private static final int PAGE = 2_000;
    private static final Cursor START = new Cursor("0", "", null);

    private final Sales sales;
    private final JdbcClient jdbc;

    RoomFeed(Sales sales, JdbcClient jdbc) {
        this.sales = sales;
        this.jdbc = jdbc;
    }

    Answer read(Request request) {
        String key = Inputs.keyOf(request.saleId());
        Sale sale = sales.byKey(List.of(key)).get(key);
        if (sale == null || sale.waitingRoom() == null) {
            return new Answer(null, Joiner.noRoom(request.saleId(), sale));
        }
        Cursor from = Objects.requireNonNullElse(request.cursor(), START);
        String horizon = Optional.ofNullable(from.horizon())
                .orElseGet(() -> jdbc.sql("select pg_snapshot_xmin(pg_current_snapshot())::text")
                        .query(String.class)
                        .single());
        var changed = jdbc.sql("""
                select * from place where sale_key = ? and version > 0 and (changed_xid, buyer_id) > (?::xid8, ?)
                order by changed_xid, buyer_id limit ?
                """)
                .params(key, from.xid(), from.buyerId(), PAGE)
                .query((row, n) -> new Changed(Places.read(row, n), row.getString("changed_xid")))
                .list();
        boolean more = changed.size() == PAGE;
        Cursor next = more
                ? new Cursor(
                        changed.get(PAGE - 1).xid(),
                        changed.get(PAGE - 1).place().buyerId(),
                        horizon)
                : new Cursor(horizon, "", null);
        var places = changed.stream().map(Changed::place).toList();
        var lines = linesOf(key, places, from);
        if (lines.size() > 2 * PAGE) {
            // More has changed than a page holds. A pass from the start brings each line with its places.
            return read(new Request(request.saleId(), null));
        }
        return new Answer(new Changes(sale, sale.hasOpened(), lines, places, next, more), null);
    }

    /** The lines of these places and, on the first page of a later pass, those whose product has changed. */
    private List<Line> linesOf(String saleKey, List<Place> places, Cursor from) {
        return jdbc.sql("""
                select key, sku, total - held - sold, held, product.sale_key is not distinct from line.sale_key
                from line join product on product.key = line.product_key where line.sale_key = ? and (key = any(?::text[]) or changed_xid >= ?::xid8)
                        limit ?
                """)
                .param(saleKey)
                .param(Sql.array(places.stream().map(Place::productKey).collect(Collectors.toSet())))
                .param(from.horizon() == null && !from.equals(START) ? from.xid() : null)
                .param(2 * PAGE + 1)
                .query((row, n) ->
                        new Line(row.getString(1), row.getString(2), row.getInt(3), row.getInt(4), row.getBoolean(5)))
                .list();
    }
}
