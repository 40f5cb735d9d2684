package dev.stockade.order.provider;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.shop.Shop;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes buyers' requests in batches: all who wait ask again and again, and must leave the connections to the steps that they wait for. */
@Component
class PageRequests {
    sealed interface Answer {}

    record Ready(String url) implements Answer {}

    /** {@code soon} when this request has put it in a short queue. */
    record Queued(boolean soon) implements Answer {}

    record Refused(Refusal refusal) implements Answer {}

    static final int SHORT_QUEUE = 20;

    private final ProviderPayments payments;
    private final Orders orders;
    private final OrderEdits edits;
    private final Shop shop;
    private final Batcher<UUID, Answer> pages;
    private final Batcher<UUID, UUID> checks;

    PageRequests(ProviderPayments payments, Orders orders, OrderEdits edits, Shop shop, MeterRegistry meters) {
        this.payments = payments;
        this.orders = orders;
        this.edits = edits;
        this.shop = shop;
        this.pages = new Batcher<>(
                "payment-page", ids -> orders.inParts(ids, id -> id, (part, found) -> answer(part)), meters);
        this.checks = new Batcher<>(
                "payment-check",
                ids -> {
                    payments.wakeIfOpen(ids);
                    return ids;
                },
                meters);
    }

    Answer page(UUID orderId, Deadline deadline) {
        return pages.submit(orderId, deadline);
    }

    void check(UUID orderId, Deadline deadline) {
        var unused = checks.submit(orderId, deadline);
    }

    private List<Answer> answer(List<UUID> ids) {
        Map<UUID, Order> asking = orders.byId(ids);
        var known = new HashMap<>(payments.byOrder(ids));
        known.values().removeIf(payment -> payment.state() == ProviderPayment.State.CLOSED);
        var fresh = askFor(asking.values().stream()
                .filter(order -> obstacleTo(order) == null && !known.containsKey(order.id()))
                .toList());
        boolean isShort = !fresh.isEmpty() && payments.due(SHORT_QUEUE) < SHORT_QUEUE;
        known.putAll(fresh);
        return ids.stream()
                .map(id -> {
                    Refusal obstacle = obstacleTo(requireNonNull(asking.get(id)));
                    return obstacle != null
                            ? new Refused(obstacle)
                            : answerFor(known.get(id), isShort && fresh.containsKey(id));
                })
                .toList();
    }

    /** Leaves out an order whose total an address has changed since it was read. */
    private Map<UUID, ProviderPayment> askFor(List<Order> payable) {
        if (payable.isEmpty()) {
            return Map.of();
        }
        var fixed = Set.copyOf(edits.fixTotals(payable.stream()
                .filter(order -> order.charges() != null)
                .collect(Collectors.toMap(Order::id, Order::total))));
        Map<UUID, Instant> holdEnds = payable.stream()
                .filter(order -> order.charges() == null || fixed.contains(order.id()))
                .collect(Collectors.toMap(Order::id, Order::expiresAt));
        shop.profile().terms().ifPresent(url -> edits.acceptTerms(holdEnds.keySet(), url));
        payments.ask(holdEnds);
        return payments.byOrder(holdEnds.keySet());
    }

    private static @Nullable Refusal obstacleTo(Order order) {
        if (order.summary().needsAddress()) {
            return ErrorCode.DELIVERY_NEEDED.because("The order has no address yet, so its total is not known.");
        }
        return order.status() == Order.Status.PENDING_PAYMENT
                ? null
                : order.status()
                        .refusal(
                                order.paidAt() == null ? ErrorCode.ORDER_CLOSED : ErrorCode.ALREADY_PAID,
                                "It cannot be paid.");
    }

    private static Answer answerFor(@Nullable ProviderPayment payment, boolean soon) {
        if (payment == null) {
            return new Refused(Refusal.BUSY);
        }
        return switch (payment.state()) {
            case OPEN -> new Ready(requireNonNull(payment.pageUrl()));
            case WAITING -> new Queued(soon);
            case AUTHORISED, CAPTURED ->
                new Refused(ErrorCode.ALREADY_PAID.because("A payment has been made, and is being confirmed."));
            case CLOSED ->
                new Refused(
                        payment.failure() == null
                                ? ErrorCode.ORDER_CLOSED.because("The time to pay has run out.")
                                : ErrorCode.PAYMENT_REFUSED.because(
                                        "The payment provider refused: " + payment.failure()));
        };
    }
}
