package dev.stockade.order.store;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Buyer;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record OrderEndpoints(OrderSearch search) {

    @GetMapping("/api/orders")
    Page<Order> own(Buyer buyer, @RequestParam(required = false) @Nullable String status, Paging paging) {
        return search.list(OrderFilter.ofBuyer(buyer.id(), status), paging);
    }

    @GetMapping("/api/orders/units/{sale}")
    OrderSearch.Units ownUnits(Buyer buyer, @PathVariable String sale) {
        return search.unitsOf(buyer.id(), Inputs.id("sale", sale));
    }

    @GetMapping("/api/admin/orders")
    Page<Order> all(@ModelAttribute OrderFilter.Query query, Paging paging) {
        return search.list(query.parse(), paging);
    }

    @GetMapping("/api/admin/order-totals")
    OrderSearch.Totals totals(@ModelAttribute OrderFilter.Query query) {
        return search.totals(query.parse());
    }
}
