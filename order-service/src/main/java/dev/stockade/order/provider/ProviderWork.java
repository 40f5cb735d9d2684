package dev.stockade.order.provider;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.order.payment.ProviderPayment;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.order.store.Orders;
import dev.stockade.order.sync.HoldChanges;
import dev.stockade.support.Loop;
import dev.stockade.support.Outages;
import dev.stockade.support.ShopClock;
import dev.stockade.support.batch.Batcher;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Runs the steps that are due, keeps holds from lapsing while they wait for one, and reads the provider's news. */
@Component
@ConditionalOnProvider
class ProviderWork implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ProviderWork.class);

    /** Enough to keep up 20 calls a second that take over half a second each. */
    private static final int AT_ONCE = 12;

    /** If its instance dies, a step is taken again after this. One that only takes longer does no harm. */
    private static final Duration LEASE = Duration.ofSeconds(10);

    private static final Duration SOON = Duration.ofSeconds(3);
    private static final Duration KEPT_AHEAD = Duration.ofSeconds(5);
    private static final Duration NEWS_EVERY = Duration.ofSeconds(5);

    /** News is read again for this long, in case the provider lists it late or its clock is behind. */
    private static final Duration NEWS_OVERLAP = Duration.ofSeconds(10);

    private final Semaphore idle = new Semaphore(AT_ONCE);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new CustomizableThreadFactory("provider-step-"));
    private final PaymentProvider provider;
    private final ProviderPayments payments;
    private final PaymentSteps paying;
    private final RefundSteps refunding;
    private final Orders orders;
    private final HoldChanges holds;
    private final JdbcClient jdbc;

    ProviderWork(
            PaymentProvider provider,
            ProviderPayments payments,
            PaymentSteps paying,
            RefundSteps refunding,
            Orders orders,
            HoldChanges holds,
            JdbcClient jdbc) {
        this.provider = provider;
        this.payments = payments;
        this.paying = paying;
        this.refunding = refunding;
        this.orders = orders;
        this.holds = holds;
        this.jdbc = jdbc;
    }

    @Bean
    Loop providerStepsLoop() {
        return Loop.draining("provider-steps", Duration.ofMillis(100), this::startSteps);
    }

    @Bean
    Loop providerHoldsLoop() {
        return Loop.draining("provider-holds", Duration.ofMillis(500), this::keepHolds);
    }

    @Bean
    Loop providerNewsLoop() {
        return Loop.every("provider-news", NEWS_EVERY, this::readNews);
    }

    private boolean startSteps() {
        var claimed = idle.availablePermits() == 0
                ? List.<ProviderPayment>of()
                : payments.claim(idle.availablePermits(), LEASE);
        for (ProviderPayment payment : claimed) {
            idle.acquireUninterruptibly();
            threads.execute(() -> take(payment));
        }
        return !claimed.isEmpty();
    }

    private void take(ProviderPayment payment) {
        try {
            try {
                payments.rest(
                        payment,
                        payment.state() == ProviderPayment.State.CAPTURED
                                ? refunding.advance(payment)
                                : paying.advance(payment));
            } catch (RuntimeException failure) {
                boolean expected = failure instanceof ProviderException || Outages.explain(failure);
                log.atLevel(expected ? Level.WARN : Level.ERROR)
                        .setCause(expected ? null : failure)
                        .log(
                                "The payment of order {} will be tried again: {}",
                                payment.orderId(),
                                failure.getMessage());
                payments.retry(payment);
            }
        } catch (DataAccessException away) {
            log.debug("Its lease will run out instead", away);
        } finally {
            idle.release();
        }
    }

    /** A little at a time, so that a hold outlasts the wait by seconds at most. */
    private boolean keepHolds() {
        int most = Batcher.Limits.STANDARD.batch();
        var lapsing = payments.aboutToLapse(SOON, KEPT_AHEAD, most);
        var unused = orders.inParts(
                lapsing.keySet(),
                id -> id,
                (part, found) -> holds.apply(part.stream()
                        .map(id -> new HoldCommand(
                                id, new HoldCommand.KeepUntil(requireNonNull(lapsing.get(id))), Hold.SYSTEM, null))
                        .toList()));
        return lapsing.size() == most;
    }

    private void readNews() {
        long now = ShopClock.now().getEpochSecond();
        long since = jdbc.sql("""
                        insert into bookmark as b values ('provider news', ?)
                        on conflict (name) do update set position = b.position returning position
                        """).param(now).query(Long.class).single();
        // Another instance has just read it.
        if (now - since < NEWS_EVERY.toSeconds() - 1) {
            return;
        }
        provider.newsSince(
                Instant.ofEpochSecond(since).minus(NEWS_OVERLAP), news -> payments.wakeFor(news.subject(), news.at()));
        jdbc.sql("update bookmark set position = greatest(position, ?) where name = 'provider news'")
                .param(now)
                .update();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
