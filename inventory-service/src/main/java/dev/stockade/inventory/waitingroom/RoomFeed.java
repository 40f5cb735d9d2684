package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.Sql;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What has changed in a sale's waiting room, from which a gateway keeps its copy. */
@Component
class RoomFeed {

    record Request(String saleId, @Nullable ChangeCursor cursor) {}

    record Queue(String productKey, String sku, int available, int held, boolean onSale) {}

    record Changes(
            Sale sale, boolean hasOpened, List<Queue> queues, List<Place> places, ChangeCursor next, boolean more) {}

    /** One of the two. */
    record Answer(@Nullable Changes changes, @Nullable Refusal refusal) {}

    private static final int PAGE = 2_000;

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
            return new Answer(null, QueueJoins.noRoom(request.saleId(), sale));
        }
        var from = requireNonNullElse(request.cursor(), ChangeCursor.START);
        var changed = from.read(
                jdbc,
                "select * from place where sale_key = ? and version > 0",
                List.of(key),
                "buyer_id",
                PAGE,
                Places::read);
        var places = changed.rows();
        var queues = queuesOf(key, places, from);
        if (queues.size() > 2 * PAGE) {
            // More has changed than a page holds. A pass from the start brings each queue with its places.
            return read(new Request(request.saleId(), null));
        }
        return new Answer(new Changes(sale, sale.hasOpened(), queues, places, changed.next(), changed.more()), null);
    }

    /** The queues of these places and, on the first page of a later pass, those whose product has changed. */
    private List<Queue> queuesOf(String saleKey, List<Place> places, ChangeCursor from) {
        return jdbc.sql("""
                select key, sku, total - held - sold, held, product.sale_key is not distinct from queue.sale_key
                from queue join product on product.key = queue.product_key where queue.sale_key = ? and (key = any(?::text[]) or changed_xid >= ?::xid8)
                        limit ?
                """)
                .param(saleKey)
                .param(Sql.array(places.stream().map(Place::productKey).collect(Collectors.toSet())))
                .param(from.horizon() == null && !from.equals(ChangeCursor.START) ? from.xid() : null)
                .param(2 * PAGE + 1)
                .query((row, n) ->
                        new Queue(row.getString(1), row.getString(2), row.getInt(3), row.getInt(4), row.getBoolean(5)))
                .list();
    }
}
