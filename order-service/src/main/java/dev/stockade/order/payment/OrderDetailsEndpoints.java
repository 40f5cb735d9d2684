package dev.stockade.order.payment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Buyer;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** One order, with any money that arrived for it and was refused. */
@RestController
record OrderDetailsEndpoints(Orders orders, RefusedPayments refused) {

    record Details(
            @JsonUnwrapped Order order,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RefusedPayments.Entry> refusedPayments) {}

    @GetMapping("/api/orders/{id}")
    Details own(Buyer buyer, @PathVariable String id) {
        return detailsOf(
                orders.find(Order.parseId(id)).filter(order -> order.buyerId().equals(buyer.id())));
    }

    @GetMapping("/api/admin/orders/{id}")
    Details any(@PathVariable String id) {
        return detailsOf(orders.find(Order.parseId(id)));
    }

    private Details detailsOf(Optional<Order> found) {
        Order order = found.orElseThrow(Refusal.UNKNOWN_ORDER::raise);
        return new Details(order, refused.of(order.id()));
    }
}
