package dev.stockade.inventory.waitingroom;

import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Read;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WaitingRoomEndpoints {

    record Tally(String sku, long waiting, long admitted, long missed, long ordered) {}

    private final QueueJoins queueJoins;
    private final RoomFeed feed;
    private final Sales sales;
    private final JdbcClient jdbc;

    WaitingRoomEndpoints(QueueJoins queueJoins, RoomFeed feed, Sales sales, JdbcClient jdbc) {
        this.queueJoins = queueJoins;
        this.feed = feed;
        this.sales = sales;
        this.jdbc = jdbc;
    }

    @PostMapping("/internal/joins")
    List<QueueJoins.Joined> join(@RequestBody List<QueueJoins.Join> joins) {
        return queueJoins.join(joins);
    }

    @Read
    @PostMapping("/internal/room-changes")
    RoomFeed.Answer changes(@RequestBody RoomFeed.Request request) {
        return feed.read(request);
    }

    @GetMapping("/api/admin/sales/{id}/waiting-room")
    Page<Tally> tally(@PathVariable String id, Paging paging) {
        var tallies = jdbc.sql("""
                select sku, counts.* from product join (
                    select product_key,
                           count(*) filter (where state = 'WAITING') as waiting,
                           count(*) filter (where state = 'ADMITTED') as admitted,
                           count(*) filter (where state = 'MISSED') as missed,
                           count(*) filter (where state = 'ORDERED') as ordered
                    from place where sale_key = ? and version > 0 and product_key > ? group by 1 order by 1 limit ?
                ) counts on key = product_key order by key
                """)
                .params(
                        sales.get(Inputs.id("id", id)).key(),
                        paging.after(key -> Inputs.id("cursor", key)).orElse(""),
                        paging.rowsToFetch())
                .query(Tally.class)
                .list();
        return paging.pageOf(tallies, last -> Inputs.keyOf(last.sku()));
    }
}
