package dev.stockade.gateway.events;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.web.Inputs;
import dev.stockade.web.Refusal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A sale that has listeners, and how far its changes have been read. Only the feed's thread asks and absorbs. */
final class FollowedSale {

    record Question(String sale, @Nullable String since, String after) {}

    record Changes(String sale, String snapshot, int products, List<Level> levels, boolean more) {}

    /** Finding changes reads all of a sale's products, so one of 100,000 is asked about only once a second. */
    private static final long REST_NANOS_PER_PRODUCT = 10_000;

    private final String key;
    private final Board board = new Board();
    private final CompletableFuture<Board> opened = new CompletableFuture<>();
    private final AtomicInteger listeners = new AtomicInteger();
    private @Nullable String since;
    private @Nullable String firstPageSnapshot;
    private String after = "";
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
        return new Question(key, since, after);
    }

    void absorb(Changes changes) {
        products = changes.products();
        board.post(changes.levels());
        opened.complete(board);
        // A product on the first page may change while later ones are read, so the next round starts from there.
        firstPageSnapshot = requireNonNullElse(firstPageSnapshot, changes.snapshot());
        if (changes.more()) {
            after = Inputs.keyOf(
                    changes.levels().get(changes.levels().size() - 1).sku());
        } else {
            readFrom(firstPageSnapshot);
            dueAt = System.nanoTime() + products * REST_NANOS_PER_PRODUCT;
        }
    }

    /** With no snapshot, reads every product again. Listeners hear only of those that differ. */
    void readFrom(@Nullable String snapshot) {
        since = snapshot;
        firstPageSnapshot = null;
        after = "";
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
