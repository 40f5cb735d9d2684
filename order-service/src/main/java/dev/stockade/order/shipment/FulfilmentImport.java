package dev.stockade.order.shipment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import dev.stockade.support.servlet.Actor;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Fulfils orders from a file of tracking numbers. Sent again after a failure, it goes on with the rest. */
@RestController
record FulfilmentImport(Shipments shipments, Orders orders, JdbcClient jdbc) {
    record Entry(
            int row,
            UUID orderId,
            String reference,
            @Nullable ErrorCode code,
            @Nullable String detail) {}

    /** {@code entries} has the first of those that are refused, and then the first of those that are fulfilled. */
    record Tally(int fulfilled, int unchanged, int refused, int blank, List<Entry> entries) {}

    private static final int MAX_LISTED = 200;

    @PostMapping(path = "/api/admin/fulfilment-imports", consumes = "text/csv")
    Tally run(
            @RequestHeader(HttpHeaders.CONTENT_TYPE) String type,
            @RequestParam(required = false) @Nullable String dryRun,
            InputStream body,
            Actor actor)
            throws IOException {
        boolean previewOnly = Inputs.flag("dryRun", dryRun);
        var mistakes = new Mistakes();
        var contents = TrackingSheet.read(
                Records.bytesOf(body),
                requireNonNullElse(MediaType.parseMediaType(type).getCharset(), UTF_8),
                mistakes);
        var rows = byOrder(contents.rows(), mistakes);
        mistakes.requireNone();
        var fulfilled = new ArrayList<Entry>();
        var refused = new ArrayList<Entry>();
        rows.forEach((id, row) -> {
            Order order = orders.get(id);
            if (row.parcel().hasLeftWith(order)) {
                return;
            }
            Refusal refusal = row.parcel().refusalFor(order).orElse(null);
            if (refusal == null
                    && !previewOnly
                    && shipments.fulfil(id, row.parcel(), actor) instanceof Outcome.Refused late) {
                refusal = late.refusal();
            }
            if (refusal == null) {
                fulfilled.add(new Entry(row.number(), id, row.parcel().reference(), null, null));
            } else {
                refused.add(new Entry(row.number(), id, row.parcel().reference(), refusal.code(), refusal.detail()));
            }
        });
        return new Tally(
                fulfilled.size(),
                rows.size() - fulfilled.size() - refused.size(),
                refused.size(),
                contents.blank(),
                Stream.concat(
                                refused.stream().limit(MAX_LISTED),
                                fulfilled.stream().limit(MAX_LISTED))
                        .toList());
    }

    /** A file with a row for each line of an order names the order several times. */
    private Map<UUID, TrackingSheet.Row> byOrder(List<TrackingSheet.Row> rows, Mistakes mistakes) {
        var byOrder = new LinkedHashMap<UUID, TrackingSheet.Row>();
        for (var row : rows) {
            int missing = 32 - row.order().length();
            var ids = jdbc.sql("select id from orders where id between ?::uuid and ?::uuid limit 2")
                    .params(row.order() + "0".repeat(missing), row.order() + "f".repeat(missing))
                    .query((found, n) -> found.getObject(1, UUID.class))
                    .list();
            if (ids.size() != 1) {
                mistakes.add(new Mistakes.Mistake(
                        row.number(),
                        null,
                        ids.isEmpty()
                                ? "There is no order " + row.order() + "."
                                : "Several orders start with " + row.order() + ". Give the whole id."));
                continue;
            }
            var first = byOrder.putIfAbsent(ids.get(0), row);
            if (first != null && !first.parcel().reference().equals(row.parcel().reference())) {
                mistakes.add(new Mistakes.Mistake(
                        row.number(),
                        null,
                        "Row " + first.number()
                                + " gives this order another tracking number. Put both in one cell, or remove one."));
            }
        }
        return byOrder;
    }
}
