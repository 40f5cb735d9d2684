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
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RestController;

/** Where the gateway sends GET /api/admin/orders when it asks for CSV. */
@RestController
record ExportEndpoint(OrderSearch orders) {

    private static final int ORDERS_PER_READ = 200;

    /**
     * Reads page by page, so that a slow download holds neither memory nor a database connection. It shares its address
     * with the list, and so takes the list's paging, which has no effect on it.
     */
    @GetMapping("/exports/orders")
    void export(@ModelAttribute OrderFilter.Query query, Paging unused, HttpServletResponse response)
            throws IOException {
        var filter = query.parse();
        Page<Order> page = orders.list(filter, new Paging(null, ORDERS_PER_READ));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"orders.csv\"");
        // Never closed here: after a failure, closing would end the answer as if the file were whole.
        var sheet = new OrderSheet(new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8)));
        sheet.add(page.items());
        while (page.next() != null) {
            page = orders.list(filter, new Paging(page.next(), ORDERS_PER_READ));
            sheet.add(page.items());
        }
    }
}
