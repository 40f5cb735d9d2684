package dev.stockade.inventory.handover;

import dev.stockade.contracts.HandOverPage;
import dev.stockade.support.sql.ByteLimit;
import java.util.HashMap;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Gives order-service what release 0.1 kept here of an order's life, which the migration V4 has set aside. */
@RestController
@RequestMapping("/internal/hand-over")
record HandOverEndpoints(JdbcClient jdbc) {

    private static final int ROWS_PER_PAGE = 2000;

    /** Empty at the end. */
    @GetMapping
    HandOverPage read(@RequestParam long after) {
        String page = ByteLimit.BATCH.around(
                "select * from hand_over where seq > ? order by seq limit ?", "octet_length(row::text)", "seq");
        var rowsByKind = new HashMap<String, String>();
        var last = jdbc.sql("select kind, jsonb_agg(row order by seq)::text, max(seq) from (" + page
                        + ") page group by kind")
                .params(after, ROWS_PER_PAGE)
                .query((row, n) -> {
                    rowsByKind.put(row.getString(1), row.getString(2));
                    return row.getLong(3);
                })
                .list();
        return new HandOverPage(rowsByKind, last.stream().reduce(after, Math::max));
    }

    /** order-service has committed all of it. */
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void forget() {
        jdbc.sql("truncate hand_over").update();
    }
}
