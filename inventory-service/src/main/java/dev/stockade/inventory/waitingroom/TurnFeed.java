package dev.stockade.inventory.waitingroom;

import dev.stockade.contracts.OpenTurns;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.ChangedRows;
import dev.stockade.support.sql.Sql;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Tells order-service whose turn has come. Only the running turns are read, so starting one costs nothing more. */
@RestController
record TurnFeed(JdbcClient jdbc) {
    private static final int PAGE = 500;

    private static final String RUNNING = """
   select sale.id, sale.name, buyer_id, rank, turn_ends_at, changed_xid, sale_key || ' ' || buyer_id as place_key
   from place join sale on sale.key = sale_key where state = 'ADMITTED'
   """;

    @Read
    @PostMapping("/internal/open-turns")
    OpenTurns after(@RequestBody ChangeCursor cursor) {
        var changed = new ChangedRows(jdbc, RUNNING, List.of(), "place_key")
                .after(
                        cursor,
                        PAGE,
                        (row, n) -> new OpenTurns.Turn(
                                row.getString("id"),
                                row.getString("name"),
                                row.getString("buyer_id"),
                                row.getLong("rank"),
                                Sql.instant(row, "turn_ends_at")));
        return new OpenTurns(changed.rows(), changed.next(), changed.more());
    }
}
