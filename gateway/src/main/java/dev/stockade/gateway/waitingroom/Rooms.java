package dev.stockade.gateway.waitingroom;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stockade.contracts.Place;
import dev.stockade.contracts.RoomChanges;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.ShopClock;
import dev.stockade.support.Trace;
import dev.stockade.support.Traffic;
import dev.stockade.support.sql.ChangeCursor;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Keeps a copy of each waiting room that buyers are asking about. Polls start a refresh only when one is due. */
@Component
class Rooms {

    private static final Duration REFRESH_AFTER = Duration.ofMillis(400);
    /** Older than this, a copy makes its readers wait for the refresh. */
    private static final Duration STALE_AFTER = Duration.ofMillis(1500);

    private static final int MAX_PLACES_KEPT = 400_000;
    private static final int PLACES_AN_EMPTY_ROOM_WEIGHS = 100;
    private static final int MAX_REFRESHES = 64;

    private record Key(String sale, Traffic traffic) {}

    private final WebClient services;
    private final Semaphore refreshes = new Semaphore(MAX_REFRESHES);
    private final Cache<Key, Copy> copies = Caffeine.newBuilder()
            .maximumWeight(MAX_PLACES_KEPT)
            .weigher((Key key, Copy copy) -> PLACES_AN_EMPTY_ROOM_WEIGHS + copy.room.size())
            .expireAfterAccess(Duration.ofMinutes(2))
            .executor(Runnable::run)
            .build();

    Rooms(WebClient services) {
        this.services = services;
    }

    /** The buyer's place, at most 2 s old. {@code justTaken} is one that this gateway has had straight from a join. */
    Mono<Optional<Room.View>> viewOf(String saleId, Call call, @Nullable Place justTaken) {
        String buyerId = requireNonNull(call.buyerId());
        Copy copy = copies.get(new Key(Inputs.keyOf(saleId), call.trace().traffic()), Copy::new);
        if (justTaken != null) {
            copy.room.put(justTaken);
        }
        return copy.ready(buyerId, justTaken != null).then(Mono.fromSupplier(() -> copy.viewOf(buyerId)));
    }

    private final class Copy {

        private final Key key;
        private final Room room = new Room();
        private volatile @Nullable ChangeCursor cursor;
        private volatile @Nullable Refusal refusal;
        /** When the question was asked whose answer brought the copy up to date. */
        private volatile long currentAt = System.nanoTime() - 2 * STALE_AFTER.toNanos();

        private long refreshStartedAt = currentAt;
        private CompletableFuture<Void> refresh = CompletableFuture.completedFuture(null);

        Copy(Key key) {
            this.key = key;
        }

        Optional<Room.View> viewOf(String buyerId) {
            Refusal refused = refusal;
            if (refused != null) {
                throw refused.raise();
            }
            if (!room.canShow(buyerId)) {
                throw Refusal.UNAVAILABLE.raise();
            }
            return room.viewOf(buyerId, ShopClock.now());
        }

        Mono<Void> ready(String buyerId, boolean hasJoined) {
            BooleanSupplier knowsEnough = () -> room.canShow(buyerId) && !(hasJoined && refusal != null);
            var due = refresh(REFRESH_AFTER);
            if (knowsEnough.getAsBoolean() && System.nanoTime() - currentAt < STALE_AFTER.toNanos()) {
                return Mono.empty();
            }
            // The refresh in flight may have been asked before the join; the next one was not.
            return Mono.fromFuture(due, true)
                    .then(Mono.defer(() ->
                            knowsEnough.getAsBoolean() ? Mono.empty() : Mono.fromFuture(refresh(Duration.ZERO), true)));
        }

        /** The latest refresh, which is a new one if the last has ended and began at least {@code interval} ago. */
        private synchronized CompletableFuture<Void> refresh(Duration interval) {
            if (refresh.isDone() && System.nanoTime() - refreshStartedAt >= interval.toNanos()) {
                refreshStartedAt = System.nanoTime();
                refresh = refreshes.tryAcquire()
                        ? readOn().doFinally(signal -> refreshes.release()).toFuture()
                        : CompletableFuture.failedFuture(Refusal.BUSY.raise());
            }
            return refresh;
        }

        private Mono<Void> readOn() {
            return Mono.defer(this::readPage)
                    .expand(more -> more ? readPage() : Mono.empty())
                    .then();
        }

        /** True when there is another page. */
        private Mono<Boolean> readPage() {
            long askedAt = System.nanoTime();
            return ServiceCalls.post(
                            services,
                            "http://inventory/internal/room-changes",
                            Trace.start().as(key.traffic()),
                            new RoomChanges.Request(key.sale(), cursor),
                            RoomChanges.Answer.class)
                    .map(answer -> {
                        RoomChanges changes = answer.changes();
                        if (changes != null) {
                            room.apply(changes);
                            cursor = changes.next();
                        }
                        refusal = answer.refusal();
                        boolean more = changes != null && changes.more();
                        if (!more) {
                            currentAt = askedAt;
                        }
                        // The cache weighs an entry only when it is written.
                        copies.asMap().replace(key, this, this);
                        return more;
                    });
        }
    }
}
