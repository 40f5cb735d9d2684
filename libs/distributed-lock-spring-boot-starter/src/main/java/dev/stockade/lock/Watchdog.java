package dev.stockade.lock;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** One thread that renews leases, releases what an outage left behind, and starts the subscription. */
final class Watchdog implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Watchdog.class);
    private static final Duration TICK = Duration.ofMillis(100);

    /** Past this, a claim that Redis may have recorded is left to lapse with its lease. */
    private static final int MAX_LEFTOVERS = 1024;

    private final LockScripts scripts;
    private final WakeUps wakeUps;
    private final Set<Grant> grants = ConcurrentHashMap.newKeySet();
    private final Queue<Claim> leftovers = new ArrayBlockingQueue<>(MAX_LEFTOVERS);
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private final ScheduledExecutorService thread;

    Watchdog(LockScripts scripts, WakeUps wakeUps) {
        this.scripts = scripts;
        this.wakeUps = wakeUps;
        var threads = new CustomizableThreadFactory("distributed-lock-watchdog-");
        threads.setDaemon(true);
        this.thread = Executors.newSingleThreadScheduledExecutor(threads);
    }

    void start() {
        var unused = thread.scheduleWithFixedDelay(this::tick, 0, TICK.toNanos(), TimeUnit.NANOSECONDS);
    }

    boolean isClosed() {
        return thread.isShutdown();
    }

    void watch(Grant grant) {
        grants.add(grant);
    }

    void forget(Grant grant) {
        grants.remove(grant);
    }

    /** Gives up claims whose fate is unknown, without waiting: a hung Redis runs what it was sent when it resumes. */
    void abandon(List<Claim> claims) {
        claims.forEach(claim -> {
            var unused = tryToAbandon(claim);
        });
    }

    private CompletableFuture<Boolean> tryToAbandon(Claim claim) {
        return scripts.abandon(claim)
                .orTimeout(scripts.timeout().toNanos(), TimeUnit.NANOSECONDS)
                .handle((reply, failure) -> {
                    if (failure != null && !leftovers.offer(claim)) {
                        log.debug("A claim is left to lapse", failure);
                    }
                    return failure == null;
                });
    }

    private void tick() {
        try {
            grants.forEach(Grant::renewIfDue);
            sweep();
            wakeUps.subscribe();
        } catch (RuntimeException e) {
            // A scheduled task that throws is never run again.
            log.debug("Redis is unavailable", e);
        }
    }

    /** Retries one leftover, and the rest only if that worked, so that an outage causes few requests. */
    private void sweep() {
        if (leftovers.isEmpty() || !sweeping.compareAndSet(false, true)) {
            return;
        }
        var unused = tryToAbandon(leftovers.remove()).thenAccept(worked -> {
            try {
                if (worked) {
                    abandon(Stream.generate(leftovers::remove)
                            .limit(leftovers.size())
                            .toList());
                }
            } finally {
                sweeping.set(false);
            }
        });
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
