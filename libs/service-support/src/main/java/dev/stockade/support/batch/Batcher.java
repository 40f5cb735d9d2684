package dev.stockade.support.batch;

import dev.stockade.support.Outages;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Sends together the items that queued while the last batch was in flight. A lone caller waits for nobody, and the busier the
 * shop the more each round trip, lock and commit is shared.
 */
public final class Batcher<T, R> {

    /** {@code keys} bounds the distinct keys of a batch: for checkouts, the products that it locks. */
    public record Limits(int queue, int batch, int keys) {
        public static final Limits STANDARD = new Limits(512, 256, 256);
    }

    private record Waiting<T, R>(
            T item, Deadline deadline, @Nullable Trace trace, CompletableFuture<R> result) {}

    /** A batch of this size means a crowd, which is served sooner by fewer and larger batches. */
    private static final int CROWD = 8;

    private static final Duration GATHERING = Duration.ofMillis(10);

    /** With this many waiting, a pause would only leave the processors idle. */
    private static final int GATHERED = 32;

    /** Large items or a cold JVM are slow to serve, and a queue that outlasts its deadlines only wastes work. */
    private static final Duration LONGEST_QUEUE = Duration.ofSeconds(1);

    /** Let in however slow the last batch was, since a small batch says little of what a large one can do. */
    private static final int ALWAYS_ADMITTED = 128;

    private final Limits limits;
    private final Function<T, Collection<String>> keysOf;
    private final Function<List<T>, List<R>> handler;
    private final BlockingQueue<Waiting<T, R>> queue;
    private final DistributionSummary sizes;
    private final Executor sender;
    private volatile long servedInLongestQueue = Long.MAX_VALUE;

    public Batcher(String kind, Function<List<T>, List<R>> handler, MeterRegistry meters) {
        this(kind, Limits.STANDARD, item -> List.of(), handler, meters);
    }

    /** {@code handler} gives one result for each item, in their order, and must be safe to repeat. */
    public Batcher(
            String kind,
            Limits limits,
            Function<T, Collection<String>> keysOf,
            Function<List<T>, List<R>> handler,
            MeterRegistry meters) {
        this.limits = limits;
        this.keysOf = keysOf;
        this.handler = handler;
        this.queue = new ArrayBlockingQueue<>(limits.queue());
        this.sizes = DistributionSummary.builder("stockade.batch.size")
                .description("Requests in one call to inventory-service")
                .tag("kind", kind)
                .serviceLevelObjectives(1, 2, 4, 8, 16, 32, 64, 128, 256)
                .register(meters);
        var threads = new CustomizableThreadFactory(kind + "-batcher-");
        threads.setDaemon(true);
        this.sender = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(1),
                threads,
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Refuses with BUSY when the queue is full or too slow. An item that is still queued at its deadline never completes. */
    public CompletableFuture<R> enqueue(T item, Deadline deadline, @Nullable Trace trace) {
        var waiting = new Waiting<T, R>(item, deadline, trace, new CompletableFuture<>());
        if (queue.size() >= Math.max(ALWAYS_ADMITTED, servedInLongestQueue) || !queue.offer(waiting)) {
            throw Refusal.BUSY.raise();
        }
        sender.execute(this::sendAll);
        return waiting.result();
    }

    /** Waits for the item's own result, and refuses with UNAVAILABLE at the deadline. */
    public R submit(T item, Deadline deadline) {
        try {
            return enqueue(item, deadline, Trace.inHand()).get(deadline.millisLeft(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw Refusal.UNAVAILABLE.raise();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.UNAVAILABLE.raise();
        }
    }

    private void sendAll() {
        try {
            while (!queue.isEmpty()) {
                var batch = nextBatch();
                sizes.record(batch.size());
                long start = System.nanoTime();
                send(batch);
                servedInLongestQueue = batch.size() * LONGEST_QUEUE.toNanos() / Math.max(1, System.nanoTime() - start);
                if (batch.size() >= CROWD && queue.size() < GATHERED) {
                    Thread.sleep(GATHERING.toMillis());
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private List<Waiting<T, R>> nextBatch() throws InterruptedException {
        var batch = new ArrayList<Waiting<T, R>>();
        batch.add(queue.take());
        var keys = new HashSet<>(keysOf.apply(batch.get(0).item()));
        for (var next = queue.peek(); next != null && batch.size() < limits.batch(); next = queue.peek()) {
            keys.addAll(keysOf.apply(next.item()));
            if (keys.size() > limits.keys()) {
                break;
            }
            batch.add(queue.remove());
        }
        return batch;
    }

    private void send(List<Waiting<T, R>> candidates) {
        // The caller of an overdue item has its own timeout, and has been told to retry.
        var batch = candidates.stream()
                .filter(each -> each.deadline().millisLeft() > 0)
                .toList();
        if (batch.isEmpty()) {
            return;
        }
        try {
            Trace.enter(batch.get(0).trace());
            List<R> results = handler.apply(batch.stream().map(Waiting::item).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).result().complete(results.get(i));
            }
        } catch (RuntimeException failure) {
            if (batch.size() == 1 || Outages.explain(failure)) {
                batch.forEach(each -> each.result().completeExceptionally(failure));
            } else {
                // Halving finds the item that breaks its batch, and serves the others.
                send(batch.subList(0, batch.size() / 2));
                send(batch.subList(batch.size() / 2, batch.size()));
            }
        } finally {
            Trace.leave();
        }
    }
}
