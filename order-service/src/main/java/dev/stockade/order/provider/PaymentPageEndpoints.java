package dev.stockade.order.provider;

import dev.stockade.order.lifecycle.OwnOrders;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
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

    private static final Duration LONGEST_WAIT = Duration.ofMillis(2500);
    private static final Duration LOOK_EVERY = Duration.ofMillis(75);

    private final boolean hasProvider;
    private final ProviderPayments payments;
    private final PageRequests requests;
    private final OwnOrders owners;
    private final Semaphore waiting = new Semaphore(PageRequests.SHORT_QUEUE);

    PaymentPageEndpoints(
            Optional<PaymentProvider> provider, ProviderPayments payments, PageRequests requests, OwnOrders owners) {
        this.hasProvider = provider.isPresent();
        this.payments = payments;
        this.requests = requests;
        this.owners = owners;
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
        var answer = awaitPage(owners.require(id, buyer, deadline), deadline);
        if (answer instanceof PageRequests.Ready ready) {
            return new Session(ready.url());
        }
        throw (answer instanceof PageRequests.Refused refused ? refused.refusal() : QUEUED).raise();
    }

    /** For a buyer who is back from the page, in case the provider's webhook is late. */
    @PostMapping("/api/orders/{id}/payment-checks")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void check(Buyer buyer, @PathVariable String id, Deadline deadline) {
        requests.check(owners.require(id, buyer, deadline), deadline);
    }

    /** A caller waits for its page only behind so few that it should come in time, and is otherwise told to ask again. */
    private PageRequests.Answer awaitPage(UUID orderId, Deadline deadline) throws InterruptedException {
        var answer = requests.page(orderId, deadline);
        if (answer instanceof PageRequests.Queued queued && queued.soon() && waiting.tryAcquire()) {
            try {
                var patience = Deadline.in(LONGEST_WAIT);
                while (answer instanceof PageRequests.Queued && patience.millisLeft() > 0) {
                    Thread.sleep(LOOK_EVERY.toMillis());
                    answer = requests.page(orderId, deadline);
                }
            } finally {
                waiting.release();
            }
        }
        return answer;
    }
}
