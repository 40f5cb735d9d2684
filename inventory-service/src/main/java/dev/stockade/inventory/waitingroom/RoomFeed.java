package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Place;
import dev.stockade.contracts.RoomChanges;
import dev.stockade.contracts.RoomChanges.Answer;
import dev.stockade.contracts.RoomChanges.Queue;
import dev.stockade.contracts.RoomChanges.Request;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.ChangedRows;
import dev.stockade.support.sql.Sql;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** What has changed in a sale's waiting room, from which a gateway keeps its copy. */
@RestController
record RoomFeed(Sales sales, JdbcClient jdbc) {

    private static final int PAGE = 2_000;
    private static final String PLACES = """
            select *, case when state = 'MISSED' then (select status from hold where id = hold_id) end as order_status
            from place where sale_key = ? and version > 0
            """;

    @Read
    @PostMapping("/internal/room-changes")
    Answer read(@RequestBody Request request) {
        String key = Inputs.keyOf(request.saleId());
        Sale sale = sales.byKey(List.of(key)).get(key);
        if (sale == null || !sale.isShown() || sale.waitingRoom() == null) {
            return new Answer(null, QueueJoins.noRoom(request.saleId(), sale));
        }
        var from = requireNonNullElse(request.cursor(), ChangeCursor.START);
        var changed = new ChangedRows(jdbc, PLACES, List.of(key), "buyer_id").after(from, PAGE, (row, n) -> {
            String status = row.getString("order_status");
            return Places.withOrder(row, status == null ? null : Hold.Status.valueOf(status));
        });
        var places = changed.rows();
        var queues = queuesOf(key, places, from);
        if (queues.size() > 2 * PAGE) {
            // More has changed than a page holds. A pass from the start brings each queue with its places.
            return read(new Request(request.saleId(), null));
        }
        var rules = new RoomChanges.Rules(
                openingOf(sale, false),
                openingOf(sale, true),
                sale.state() == Sale.State.CLOSED,
                sale.closesAt(),
                sale.waitingRoom().turnSeconds());
        return new Answer(new RoomChanges(rules, queues, places, changed.next(), changed.more()), null);
    }

    private static RoomChanges.Opening openingOf(Sale sale, boolean member) {
        return new RoomChanges.Opening(sale.hasOpenedFor(member), sale.openingFor(member));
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
