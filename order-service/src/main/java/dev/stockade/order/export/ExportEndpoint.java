package dev.stockade.order.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Where the gateway sends GET /api/admin/orders when it asks for CSV. */
@RestController
class ExportEndpoint {

    private static final int ORDERS_PER_READ = 200;

    private final Orders orders;

    ExportEndpoint(Orders orders) {
        this.orders = orders;
    }

    /**
     * Reads page by page, so that a slow download holds neither memory nor a database connection. It shares its address
     * with the list, and so takes the list's paging, which has no effect on it.
     */
    @GetMapping("/exports/orders")
    void export(
            @RequestParam(required = false) @Nullable String sku,
            @RequestParam(required = false) @Nullable String status,
            @RequestParam(required = false) @Nullable String buyerId,
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String fulfilled,
            Paging unused,
            HttpServletResponse response)
            throws IOException {
        var filter = OrderFilter.parse(sku, status, buyerId, sale, fulfilled);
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
