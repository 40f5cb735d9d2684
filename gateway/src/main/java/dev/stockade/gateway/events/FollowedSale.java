package dev.stockade.gateway.events;

import dev.stockade.support.Refusal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** A sale that has listeners, and how far its changes have been read. Only the feed's thread asks and absorbs. */
final class FollowedSale {

    /** The cursor is passed back unread. */
    record Question(String sale, @Nullable JsonNode cursor) {}

    record Changes(String sale, JsonNode next, int products, List<Level> levels, boolean more) {}

    /** Finding changes reads all of a sale's products, so one of 100,000 is asked about only once a second. */
    private static final long REST_NANOS_PER_PRODUCT = 10_000;

    private final String key;
    private final StockBroadcast broadcast = new StockBroadcast();
    private final CompletableFuture<StockBroadcast> opened = new CompletableFuture<>();
    private final AtomicInteger listeners = new AtomicInteger();
    private @Nullable JsonNode cursor;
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

    Question question() {
        return new Question(key, cursor);
    }

    void absorb(Changes changes) {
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
