package dev.stockade.gateway.support;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Loop;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A copy in memory of something kept elsewhere. One background thread reads it, so no call blocks on the source, and no
 * number of callers can make it read more often than its {@link Pace} allows.
 */
public final class PolledSnapshot<T> {

    /**
     * How often the source is read.
     *
     * @param usual between reads that nobody has asked for
     * @param fastest between any two reads
     * @param patience how long a caller waits for a read
     */
    public record Pace(Duration usual, Duration fastest, Duration patience) {}

    /** Its age counts from the question, so it holds every change that is older. */
    public record Copy<T>(T value, long askedAt) {
        public Duration age() {
            return Duration.ofNanos(System.nanoTime() - askedAt);
        }
    }

    private static final int MAX_WAITING = 512;

    private final Pace pace;
    private final Supplier<Mono<T>> source;
    private final Semaphore waiting = new Semaphore(MAX_WAITING);
    private final AtomicReference<CompletableFuture<Copy<T>>> nextRead =
            new AtomicReference<>(new CompletableFuture<>());
    private volatile boolean wanted;
    private volatile @Nullable Copy<T> latest;

    /** Each read of {@code source} must end in a bounded time. */
    public PolledSnapshot(Pace pace, Supplier<Mono<T>> source) {
        this.pace = pace;
        this.source = source;
    }

    /** The loop that keeps this snapshot fresh, to be made a bean. */
    public Loop loop(String name) {
        return Loop.every(name, pace.fastest(), this::readIfDue);
    }

    public @Nullable Copy<T> latest() {
        return latest;
    }

    /** The result of a read that begins after this call; {@code UNAVAILABLE} if it fails or is late. */
    public Mono<T> next() {
        return Mono.defer(() -> {
            if (!waiting.tryAcquire()) {
                return Mono.error(Refusal.BUSY.raise());
            }
            var read = requireNonNull(nextRead.get());
            wanted = true;
            return Mono.fromFuture(read, true)
                    .map(Copy::value)
                    .timeout(pace.patience())
                    .onErrorMap(failure -> Refusal.UNAVAILABLE.raise())
                    .doFinally(signal -> waiting.release());
        });
    }

    private void readIfDue() {
        Copy<T> last = latest;
        if (!wanted && last != null && last.age().compareTo(pace.usual()) < 0) {
            return;
        }
        wanted = false;
        var read = requireNonNull(nextRead.getAndSet(new CompletableFuture<>()));
        long askedAt = System.nanoTime();
        try {
            var copy = source.get()
                    .single()
                    .map(value -> new Copy<>(value, askedAt))
                    .block();
            latest = copy;
            read.complete(copy);
        } catch (RuntimeException failure) {
            // Still due, so that the loop does not take the next idle turn for a recovery.
            wanted = true;
            read.completeExceptionally(failure);
            throw failure;
        }
    }
}
