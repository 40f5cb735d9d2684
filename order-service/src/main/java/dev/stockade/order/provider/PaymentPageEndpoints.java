package dev.stockade.order.provider;

import static java.util.Objects.requireNonNull;

import dev.stockade.order.lifecycle.OwnOrders;
import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.shop.Shop;
import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderEdits;
import dev.stockade.order.store.Orders;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A buyer's way to the provider's page and back. */
@RestController
class PaymentPageEndpoints {
    record Session(String url) {}

    private static final Refusal QUEUED = ErrorCode.BUSY.because(
            "The payment page is being made, and the hold is lengthened by the wait. Send the same request again in a moment.");

    /** A caller waits for its page only behind so few that it should come in time, and is otherwise told to ask again. */
    private static final int SHORT_QUEUE = 20;

    private static final Duration LONGEST_WAIT = Duration.ofMillis(2500);
    private static final Duration LOOK_EVERY = Duration.ofMillis(75);

    private final boolean hasProvider;
    private final ProviderPayments payments;
    private final Orders orders;
    private final OrderEdits edits;
    private final OwnOrders owners;
    private final Shop shop;
    private final Semaphore waiting = new Semaphore(SHORT_QUEUE);

    PaymentPageEndpoints(
            Optional<PaymentProvider> provider,
            ProviderPayments payments,
            Orders orders,
            OrderEdits edits,
            OwnOrders owners,
            Shop shop) {
        this.hasProvider = provider.isPresent();
        this.payments = payments;
        this.orders = orders;
        this.edits = edits;
        this.owners = owners;
        this.shop = shop;
    }

    /** Also without a provider, so that payments which were left waiting for one raise the alert. */
    @Bean
    Loop providerLagGauge(MeterRegistry meters) {
        return Loop.gauge(
                "stockade.provider.lag.seconds",
                "How long a payment has waited for the provider",
                meters,
                payments::lag);
    }

    /** The page that sends this shows the shop's terms beside its button. */
    @PostMapping("/api/orders/{id}/payment-session")
    @ResponseStatus(HttpStatus.CREATED)
    Session open(Buyer buyer, @PathVariable String id, Deadline deadline) throws InterruptedException {
        if (!hasProvider) {
            throw ErrorCode.NOT_FOUND.raise("This shop has no payment provider.");
        }
        Order order = orders.get(owners.require(id, buyer, deadline));
        requirePayable(order);
        var known = payments.find(order.id()).filter(payment -> payment.state() != ProviderPayment.State.CLOSED);
        return sessionOf(known.isPresent() ? known.get() : askFor(order));
    }

    /** For a buyer who is back from the page, in case the provider's webhook is late. */
    @PostMapping("/api/orders/{id}/payment-checks")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void check(Buyer buyer, @PathVariable String id, Deadline deadline) {
        payments.wakeIfOpen(owners.require(id, buyer, deadline));
    }

    private ProviderPayment askFor(Order order) throws InterruptedException {
        if (order.charges() != null
                && edits.fixTotals(Map.of(order.id(), order.total())).isEmpty()) {
            throw Refusal.BUSY.raise();
        }
        shop.profile().terms().ifPresent(url -> edits.acceptTerms(order.id(), url));
        payments.ask(order.id(), order.expiresAt());
        if (payments.due(SHORT_QUEUE) < SHORT_QUEUE && waiting.tryAcquire()) {
            try {
                var patience = Deadline.in(LONGEST_WAIT);
                while (patience.millisLeft() > 0
                        && payments.find(order.id()).orElseThrow().state() == ProviderPayment.State.WAITING) {
                    Thread.sleep(LOOK_EVERY.toMillis());
                }
            } finally {
                waiting.release();
            }
        }
        return payments.find(order.id()).orElseThrow();
    }

    private static void requirePayable(Order order) {
        if (order.summary().needsAddress()) {
            throw ErrorCode.DELIVERY_NEEDED.raise("The order has no address yet, so its total is not known.");
        }
        if (order.status() != Order.Status.PENDING_PAYMENT) {
            throw order.status()
                    .refusal(
                            order.paidAt() == null ? ErrorCode.ORDER_CLOSED : ErrorCode.ALREADY_PAID,
                            "It cannot be paid.")
                    .raise();
        }
    }

    private static Session sessionOf(ProviderPayment payment) {
        return switch (payment.state()) {
            case OPEN -> new Session(requireNonNull(payment.pageUrl()));
            case WAITING -> throw QUEUED.raise();
            case AUTHORISED, CAPTURED ->
                throw ErrorCode.ALREADY_PAID.raise("A payment has been made, and is being confirmed.");
            case CLOSED ->
                throw payment.failure() == null
                        ? ErrorCode.ORDER_CLOSED.raise("The time to pay has run out.")
                        : ErrorCode.PAYMENT_REFUSED.raise("The payment provider refused: " + payment.failure());
        };
    }
}
