package dev.stockade.order.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Where the gateway sends a request for a list of orders as CSV. An export shares its address with the list, and so takes
 * the list's paging, which has no effect on it.
 */
@RestController
record ExportEndpoint(OrderSearch orders) {
    private static final int ORDERS_PER_READ = 200;

    private interface SheetMaker {
        Sheet start(Writer out) throws IOException;
    }

    @GetMapping("/exports/orders")
    void orders(@ModelAttribute OrderFilter.Query query, Paging unused, HttpServletResponse response)
            throws IOException {
        export(query.parse(), "orders", OrderSheet::new, response);
    }

    @GetMapping("/exports/shipments")
    void shipments(@RequestParam(required = false) @Nullable String sale, Paging unused, HttpServletResponse response)
            throws IOException {
        export(OrderFilter.unsentIn(sale), "shipments", ShipmentSheet::new, response);
    }

    /** Reads page by page, so that a slow download holds neither memory nor a database connection. */
    private void export(OrderFilter filter, String name, SheetMaker maker, HttpServletResponse response)
            throws IOException {
        Page<Order> page = orders.list(filter, new Paging(null, ORDERS_PER_READ));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".csv\"");
        // Never closed here: after a failure, closing would end the answer as if the file were whole.
        Sheet sheet = maker.start(new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8)));
        sheet.add(page.items());
        while (page.next() != null) {
            page = orders.list(filter, new Paging(page.next(), ORDERS_PER_READ));
            sheet.add(page.items());
        }
    }
}
