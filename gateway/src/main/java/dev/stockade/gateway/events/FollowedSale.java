package dev.stockade.gateway.events;

import dev.stockade.web.Refusal;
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
    private final Board board = new Board();
    private final CompletableFuture<Board> opened = new CompletableFuture<>();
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

    Board board() {
        return board;
    }

    AtomicInteger listeners() {
        return listeners;
    }

    int products() {
        return products;
    }

    /** The board, once the sale is known to exist. One listener who leaves does not cancel it for the others. */
    Mono<Board> opened() {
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
        board.post(changes.levels());
        opened.complete(board);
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
        return board.size() > products;
    }

    /** Ends the open streams, and refuses those that have yet to start. */
    void end(Refusal refusal) {
        opened.completeExceptionally(refusal.raise());
        board.close();
    }
}
