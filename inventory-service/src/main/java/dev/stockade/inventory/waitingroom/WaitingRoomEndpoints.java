package dev.stockade.inventory.waitingroom;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.stockade.contracts.Join;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
record WaitingRoomEndpoints(QueueJoins queueJoins, Sales sales, JdbcClient jdbc) {

    record Tally(
            String sku,
            String name,
            @JsonRawValue @Nullable String options,
            long waiting,
            long admitted,
            long missed,
            long ordered) {}

    @PostMapping("/internal/joins")
    List<Join.Answer> join(@RequestBody List<Join> joins) {
        return queueJoins.join(joins);
    }

    @GetMapping("/api/admin/sales/{id}/waiting-room")
    Page<Tally> tally(@PathVariable String id, Paging paging) {
        var tallies = jdbc.sql("""
                select sku, name, options::text, counts.* from product join (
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
