package dev.stockade.gateway.events;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.StockChanges;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** The gateway's one feed of stock: a single call, five times a second, for all the sales that anyone listens to. */
@Component
class StockFeed {

    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    /** After this long without news, streams end, so that no page shows old stock as live. */
    private static final Duration MAX_SILENCE = Duration.ofSeconds(5);

    private static final int MAX_SALES = 256;
    private static final int MAX_PRODUCTS = 200_000;
    private static final Refusal FULL = ErrorCode.BUSY.because("Stock events cover at most " + MAX_SALES + " sales and "
            + MAX_PRODUCTS + " products at once. Read /api/products instead.");

    private final Map<String, FollowedSale> followed = new HashMap<>();
    private final WebClient services;
    private boolean stopping;
    private long heardAt = System.nanoTime();

    StockFeed(WebClient services) {
        this.services = services;
    }

    @Bean
    Loop stockFeedLoop() {
        return Loop.draining("stock-feed", PAUSE, this::poll);
    }

    /** Keeps proxies from closing a quiet stream, and finds the listeners that have vanished. */
    @Bean
    Loop heartbeatLoop() {
        return Loop.every(
                "stock-heartbeat",
                HEARTBEAT,
                () -> wanted().forEach(sale -> sale.broadcast().beat()));
    }

    /** Follows the sale for as long as {@code stream} lasts. */
    Mono<Void> follow(String saleId, Function<StockBroadcast, Mono<Void>> stream) {
        return Mono.using(
                () -> join(Inputs.keyOf(saleId)),
                sale -> sale.opened().flatMap(stream),
                sale -> sale.listeners().decrementAndGet());
    }

    /** Comes before the server's wait for calls in flight, which endless streams would use up. */
    @EventListener(ContextClosedEvent.class)
    void endStreams() {
        synchronized (this) {
            stopping = true;
        }
        wanted().forEach(sale -> drop(sale, Refusal.UNAVAILABLE));
    }

    private synchronized FollowedSale join(String key) {
        if (stopping) {
            throw Refusal.UNAVAILABLE.raise();
        }
        if (followed.size() >= MAX_SALES && !followed.containsKey(key)) {
            throw FULL.raise();
        }
        FollowedSale sale = followed.computeIfAbsent(key, FollowedSale::new);
        sale.listeners().incrementAndGet();
        return sale;
    }

    private synchronized List<FollowedSale> wanted() {
        followed.values().removeIf(sale -> sale.listeners().get() == 0);
        return List.copyOf(followed.values());
    }

    private void drop(FollowedSale sale, Refusal refusal) {
        synchronized (this) {
            followed.remove(sale.key(), sale);
        }
        sale.end(refusal);
    }

    /** True when more is waiting to be read. */
    boolean poll() {
        var all = wanted();
        if (all.isEmpty()) {
            heardAt = System.nanoTime();
        }
        var due = all.stream().filter(FollowedSale::isDue).toList();
        if (due.isEmpty()) {
            return false;
        }
        var answers = ask(due);
        int room = MAX_PRODUCTS - all.stream().mapToInt(FollowedSale::products).sum();
        for (FollowedSale sale : due) {
            var changes = answers.get(sale.key());
            if (changes == null) {
                drop(sale, ErrorCode.UNKNOWN_SALE.because("There is no sale " + sale.key() + "."));
            } else if (changes.products() - sale.products() > room) {
                drop(sale, FULL);
            } else {
                room -= changes.products() - sale.products();
                sale.absorb(changes);
                if (sale.hasLostProducts()) {
                    // No event says "gone". Listeners connect again, and get the products that are left.
                    drop(sale, Refusal.UNAVAILABLE);
                }
            }
        }
        return answers.values().stream().anyMatch(StockChanges::more);
    }

    private Map<String, StockChanges> ask(List<FollowedSale> sales) {
        try {
            var answers = ServiceCalls.post(
                            services,
                            "http://inventory/internal/stock-changes",
                            Trace.inHand(),
                            sales.stream().map(FollowedSale::question).toList(),
                            StockChanges[].class)
                    .block(MAX_SILENCE);
            heardAt = System.nanoTime();
            return Arrays.stream(requireNonNull(answers)).collect(Collectors.toMap(StockChanges::sale, each -> each));
        } catch (RuntimeException failure) {
            boolean tooLong = System.nanoTime() - heardAt > MAX_SILENCE.toNanos();
            for (FollowedSale sale : wanted()) {
                // The database may come back as a replica or a backup, to which the cursor means nothing.
                sale.readAllAgain();
                if (tooLong || !sale.isOpened()) {
                    drop(sale, Refusal.UNAVAILABLE);
                }
            }
            throw failure;
        }
    }
}
