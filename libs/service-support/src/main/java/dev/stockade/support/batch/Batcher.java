package dev.stockade.support.batch;

import dev.stockade.support.ByTraffic;
import dev.stockade.support.Outages;
import dev.stockade.support.Trace;
import dev.stockade.support.Traffic;
import dev.stockade.support.batch.BatchQueue.Waiting;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.Assert;

/**
 * Sends together the items that queued while the last batch was in flight. A lone caller waits for nobody, and the busier the
 * shop the more each round trip, lock and commit is shared. Live items never share a batch or a queue with a dry run's.
 */
public final class Batcher<T, R> {
    /**
     * What a batcher may hold.
     *
     * @param keys the distinct keys of a batch: for checkouts, the products that it locks
     * @param inFlight the batches that are under way at once
     */
    public record Limits(int queue, int batch, int keys, int inFlight) {
        public static final Limits STANDARD = new Limits(512, 256, 256, 1);
        /** One batch waits for the database while the other uses the processor. Two more may be stuck at a frozen instance. */
        public static final Limits OVERLAPPING = new Limits(2048, 256, 256, 4);
        /** With room to go on beside the batches that a frozen instance keeps waiting. */
        public static final Limits GATEWAY = new Limits(2048, 256, 256, 8);
    }

    private final Function<List<T>, List<R>> handler;
    private final ByTraffic<BatchQueue<T, R>> queues;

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
        this.handler = handler;
        var threads = new CustomizableThreadFactory(kind + "-batcher-");
        threads.setDaemon(true);
        Executor senders = Executors.newCachedThreadPool(threads);
        var sizes = DistributionSummary.builder("stockade.batch.size")
                .description("Requests in one call to the next service")
                .tag("kind", kind)
                .serviceLevelObjectives(1, 2, 4, 8, 16, 32, 64, 128, 256);
        this.queues = ByTraffic.metered(
                meters, registry -> new BatchQueue<>(limits, keysOf, this::send, senders, sizes.register(registry)));
    }

    /** Refuses with BUSY when the queue is full or too slow. An item that is still queued at its deadline is never sent. */
    public CompletableFuture<R> enqueue(T item, Deadline deadline, @Nullable Trace trace) {
        var waiting = new Waiting<T, R>(item, deadline, trace, new CompletableFuture<>());
        queues.of(Traffic.of(trace)).add(waiting);
        return waiting.result();
    }

    /** For items that arrive as a batch: none of those that {@code enqueuing} adds is sent before it returns. */
    public <V> V together(Supplier<V> enqueuing) {
        return queues.current().addTogether(enqueuing);
    }

    public R submit(T item, Deadline deadline) {
        return deadline.await(enqueue(item, deadline, Trace.inHand()));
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
            answer(batch, handler.apply(batch.stream().map(Waiting::item).toList()));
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

    /** Results are matched by position, so a list of another length could give a buyer someone else's. */
    private void answer(List<Waiting<T, R>> batch, List<R> results) {
        Assert.state(results.size() == batch.size(), "A batch did not get one result for each item");
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).result().complete(results.get(i));
        }
    }
}
