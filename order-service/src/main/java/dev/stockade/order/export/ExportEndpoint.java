package dev.stockade.order.export;

import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Downloads;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Where the gateway sends a request for a list of orders as CSV. */
@RestController
record ExportEndpoint(OrderSearch orders) {

    private static final int ORDERS_PER_READ = 200;

    @GetMapping("/exports/orders")
    void orders(@ModelAttribute OrderFilter.Query query, Paging unused, HttpServletResponse response)
            throws IOException {
        OrderFilter filter = query.parse();
        Downloads.send("orders", paging -> orders.list(filter, paging), ORDERS_PER_READ, OrderSheet::new, response);
    }

    @GetMapping("/exports/shipments")
    void shipments(@RequestParam(required = false) @Nullable String sale, Paging unused, HttpServletResponse response)
            throws IOException {
        OrderFilter filter = OrderFilter.unsentIn(sale);
        Downloads.send(
                "shipments", paging -> orders.list(filter, paging), ORDERS_PER_READ, ShipmentSheet::new, response);
    }
}
