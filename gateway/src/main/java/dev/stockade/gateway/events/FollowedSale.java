package dev.stockade.gateway.events;

import dev.stockade.contracts.StockChanges;
import dev.stockade.support.Refusal;
import dev.stockade.support.sql.ChangeCursor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A sale that has listeners, and how far its changes have been read. Only the feed's thread asks and absorbs. */
final class FollowedSale {

    /** Finding changes reads all of a sale's products, so one of 100,000 is asked about only once a second. */
    private static final long REST_NANOS_PER_PRODUCT = 10_000;

    private final String key;
    private final StockBroadcast broadcast = new StockBroadcast();
    private final CompletableFuture<StockBroadcast> opened = new CompletableFuture<>();
    private final AtomicInteger listeners = new AtomicInteger();
    private @Nullable ChangeCursor cursor;
    private int products;
    private long dueAt = System.nanoTime();

    FollowedSale(String key) {
        this.key = key;
    }

    String key() {
        return key;
    }

    StockBroadcast broadcast() {
        return broadcast;
    }

    AtomicInteger listeners() {
        return listeners;
    }

    int products() {
        return products;
    }

    /** The broadcast, once the sale is known to exist. One listener who leaves does not cancel it for the others. */
    Mono<StockBroadcast> opened() {
        return Mono.fromFuture(opened, true);
    }

    boolean isOpened() {
        return opened.isDone();
    }

    boolean isDue() {
        return System.nanoTime() - dueAt >= 0;
    }

    StockChanges.Question question() {
        return new StockChanges.Question(key, cursor);
    }

    void absorb(StockChanges changes) {
        products = changes.products();
        broadcast.post(changes.levels());
        opened.complete(broadcast);
        cursor = changes.next();
        if (!changes.more()) {
            dueAt = System.nanoTime() + products * REST_NANOS_PER_PRODUCT;
        }
    }

    /** Listeners hear only of the products that differ. */
    void readAllAgain() {
        cursor = null;
    }

    boolean hasLostProducts() {
        return broadcast.size() > products;
    }

    /** Ends the open streams, and refuses those that have yet to start. */
    void end(Refusal refusal) {
        opened.completeExceptionally(refusal.raise());
        broadcast.close();
    }
}
