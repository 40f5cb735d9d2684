package dev.stockade.order.details;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.order.access.AddressViewers;
import dev.stockade.order.amendment.Amendments;
import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.payment.RefusedPayments;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.Orders;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Buyer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** One order, with what lists leave out. */
@RestController
record OrderDetailsEndpoints(
        Orders orders,
        RefusedPayments refused,
        ProviderPayments atProvider,
        Amendments amendments,
        AddressViewers viewers) {
    record Details(
            @JsonUnwrapped Order order,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RefusedPayments.Entry> refusedPayments,
            ProviderPayment.@Nullable View providerPayment,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Amendments.Refund> refunds) {}

    /** The reasons for refunds are the staff's own notes. */
    @GetMapping("/api/orders/{id}")
    Details own(Buyer buyer, @PathVariable String id) {
        Order order = orders.find(Inputs.opaqueId(id))
                .filter(found -> found.buyerId().equals(buyer.id()))
                .orElseThrow(Refusal.UNKNOWN_ORDER::raise);
        return detailsOf(order, List.of());
    }

    @GetMapping("/api/admin/orders/{id}")
    Details any(@PathVariable String id, Actor actor) {
        Order order = orders.get(Inputs.opaqueId(id));
        return detailsOf(
                order.delivery() == null || viewers.include(actor, order.paidAt() != null)
                        ? order
                        : order.withoutDelivery(),
                amendments.refundsOf(order.id()));
    }

    private Details detailsOf(Order order, List<Amendments.Refund> refunds) {
        return new Details(
                order,
                refused.of(order.id()),
                atProvider.find(order.id()).map(ProviderPayment::view).orElse(null),
                refunds);
    }
}
