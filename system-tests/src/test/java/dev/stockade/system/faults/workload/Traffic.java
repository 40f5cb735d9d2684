package dev.stockade.system.faults.workload;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Starts visits at a steady pace, whether or not earlier ones were answered. With a fixed set of clients, all would
 * soon be waiting on the one frozen process, and the rest of the shop would be left untried.
 */
public final class Traffic implements AutoCloseable {

    private static final int MAX_VISITS = 600;
    private static final Duration TIME_TO_FINISH = Duration.ofMinutes(5);

    private final List<Workload.Visit> byWeight;
    private final SplittableRandom seeds;
    private final Semaphore room = new Semaphore(MAX_VISITS);
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final AtomicReference<RuntimeException> bug = new AtomicReference<>();

    public Traffic(List<Workload> workloads, long seed, int visitsPerSecond) {
        byWeight = workloads.stream()
                .flatMap(workload -> workload.visits().stream())
                .flatMap(visit -> Collections.nCopies(visit.weight(), visit).stream())
                .toList();
        seeds = new SplittableRandom(seed);
        var unused = clock.scheduleAtFixedRate(this::admit, 0, 1_000_000 / visitsPerSecond, TimeUnit.MICROSECONDS);
    }

    private void admit() {
        SplittableRandom random = seeds.split();
        if (room.tryAcquire()) {
            Threads.POOL.execute(() -> {
                try {
                    byWeight.get(random.nextInt(byWeight.size())).steps().accept(random);
                } catch (RuntimeException e) {
                    bug.compareAndSet(null, e);
                } finally {
                    room.release();
                }
            });
        }
    }

    /** Waits for the visits under way, so that the history is whole. */
    @Override
    public void close() throws InterruptedException {
        clock.shutdownNow();
        if (!room.tryAcquire(MAX_VISITS, TIME_TO_FINISH.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("Visits were still under way after " + TIME_TO_FINISH);
        }
        if (bug.get() != null) {
            throw new IllegalStateException("A visit broke off, so the history may have holes", bug.get());
        }
    }
}
