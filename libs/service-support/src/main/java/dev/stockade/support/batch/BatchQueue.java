package dev.stockade.support.batch;

import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.DistributionSummary;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The items that wait for a batch, and the rules for when the next one leaves. */
final class BatchQueue<T, R> {
    record Waiting<T, R>(
            T item, Deadline deadline, @Nullable Trace trace, CompletableFuture<R> result) {}

    /** A batch of this size means a crowd, which is served sooner by fewer and larger batches. */
    private static final int CROWD = 8;

    private static final long GATHERING_NANOS = Duration.ofMillis(10).toNanos();
    /** With this many waiting, a pause would only leave the processors idle, so they go even beside another batch. */
    private static final int GATHERED = 64;
    /** Any more would queue for one product's lock, each with a smaller share of the crowd. */
    private static final int OVERLAP = 2;
    /** A batch that takes this long holds up no other: the next may reach an instance that answers. */
    private static final long STALLED_NANOS = Duration.ofMillis(500).toNanos();
    /** Large items or a cold JVM are slow to serve, and a queue that outlasts its deadlines only wastes work. */
    private static final long LONGEST_QUEUE_NANOS = Duration.ofSeconds(1).toNanos();

    private static final Executor SOON = CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS, Runnable::run);

    private final Batcher.Limits limits;
    private final Function<T, Collection<String>> keysOf;
    private final Consumer<List<Waiting<T, R>>> sender;
    private final Executor threads;
    private final DistributionSummary sizes;
    private final Deque<Waiting<T, R>> queue = new ArrayDeque<>();
    /** When each batch in flight left. */
    private final List<Long> inFlight = new ArrayList<>();

    private long servedInLongestQueue = Long.MAX_VALUE;
    private long gatherUntil = System.nanoTime();
    private boolean addingTogether;
    private boolean arrivedGathered;
    private boolean willLookAgain;

    BatchQueue(
            Batcher.Limits limits,
            Function<T, Collection<String>> keysOf,
            Consumer<List<Waiting<T, R>>> sender,
            Executor threads,
            DistributionSummary sizes) {
        this.limits = limits;
        this.keysOf = keysOf;
        this.sender = sender;
        this.threads = threads;
        this.sizes = sizes;
    }

    synchronized void add(Waiting<T, R> waiting) {
        // A quarter of the queue is let in however slow the last batch was, since a small one says little of a large
        // one.
        // Items that come together have been let in by the batcher that gathered them.
        boolean tooSlow = !addingTogether && queue.size() >= Math.max(limits.queue() / 4, servedInLongestQueue);
        if (tooSlow || queue.size() >= limits.queue()) {
            throw Refusal.BUSY.raise();
        }
        queue.add(waiting);
        if (!addingTogether) {
            dispatch();
        }
    }

    synchronized <V> V addTogether(Supplier<V> adding) {
        addingTogether = true;
        try {
            return adding.get();
        } finally {
            addingTogether = false;
            arrivedGathered = true;
            dispatch();
        }
    }

    private void dispatch() {
        while (!queue.isEmpty() && mayLeave(System.nanoTime())) {
            var batch = nextBatch();
            Long leftAt = System.nanoTime();
            inFlight.add(leftAt);
            sizes.record(batch.size());
            threads.execute(() -> {
                try {
                    sender.accept(batch);
                } finally {
                    finished(leftAt, batch.size());
                }
            });
        }
        if (queue.isEmpty()) {
            arrivedGathered = false;
        } else if (!willLookAgain) {
            willLookAgain = true;
            SOON.execute(this::lookAgain);
        }
    }

    private boolean mayLeave(long now) {
        int moving = 0;
        for (long leftAt : inFlight) {
            moving += now - leftAt < STALLED_NANOS ? 1 : 0;
        }
        if (inFlight.size() >= limits.inFlight() || moving >= OVERLAP) {
            return false;
        }
        return arrivedGathered || queue.size() >= GATHERED || (moving == 0 && now - gatherUntil >= 0);
    }

    private List<Waiting<T, R>> nextBatch() {
        var batch = new ArrayList<Waiting<T, R>>();
        var keys = new HashSet<String>();
        while (!queue.isEmpty() && batch.size() < limits.batch()) {
            keys.addAll(keysOf.apply(queue.element().item()));
            if (keys.size() > limits.keys() && !batch.isEmpty()) {
                break;
            }
            batch.add(queue.remove());
        }
        return batch;
    }

    private synchronized void finished(Long leftAt, int size) {
        long now = System.nanoTime();
        inFlight.remove(leftAt);
        servedInLongestQueue = size * LONGEST_QUEUE_NANOS / Math.max(1, now - leftAt);
        gatherUntil = size >= CROWD ? now + GATHERING_NANOS : now;
        dispatch();
    }

    private synchronized void lookAgain() {
        willLookAgain = false;
        dispatch();
    }
}
