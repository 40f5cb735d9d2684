package dev.stockade.order.store;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Buyer;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record OrderEndpoints(Orders orders) {

    @GetMapping("/api/orders")
    Page<Order> own(Buyer buyer, Paging paging) {
        return orders.list(OrderFilter.ofBuyer(buyer.id()), paging);
    }

    @GetMapping("/api/orders/{id}")
    Order own(Buyer buyer, @PathVariable String id) {
        return orders.find(Order.parseId(id))
                .filter(order -> order.buyerId().equals(buyer.id()))
                .orElseThrow(Refusal.UNKNOWN_ORDER::raise);
    }

    @GetMapping("/api/admin/orders")
    Page<Order> search(@ModelAttribute OrderFilter.Query query, Paging paging) {
        return orders.list(query.parse(), paging);
    }

    @GetMapping("/api/admin/orders/{id}")
    Order any(@PathVariable String id) {
        return orders.find(Order.parseId(id)).orElseThrow(Refusal.UNKNOWN_ORDER::raise);
    }
}
