package dev.stockade.lock;

import dev.stockade.lock.LockMetrics.Outcome;
import dev.stockade.lock.LockScripts.YieldsTo;
import dev.stockade.lock.connection.RedisConnector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.redisson.api.RedissonClient;

/** Acquires locks: re-enters the keys that the thread holds, and takes the rest in Redis. */
final class RedisLocks implements DistributedLocks, AutoCloseable {

    private final Duration defaultWait;
    private final LockMetrics metrics;
    private final KeyLayout layout;
    private final LockScripts scripts;
    private final WakeUps wakeUps;
    private final Watchdog watchdog;
    private final LocalQueues localQueues = new LocalQueues();

    RedisLocks(
            RedissonClient redisson,
            RedisConnector connector,
            DistributedLockProperties properties,
            Duration timeout,
            LockMetrics metrics) {
        this.defaultWait = properties.waitFor();
        this.metrics = metrics;
        this.layout = new KeyLayout(properties.keyPrefix(), redisson.getConfig().isClusterConfig());
        this.scripts = new LockScripts(redisson, connector, layout, properties.lease(), timeout);
        this.wakeUps = new WakeUps(redisson, connector, layout);
        this.watchdog = new Watchdog(scripts, wakeUps);
        watchdog.start();
    }

    @Override
    public LockHandle acquire(LockRequest request) {
        ThreadLocks thread = ThreadLocks.ofThisThread();
        List<Grant> held = thread.grants(scripts, request.name());
        List<Grant> grants = new ArrayList<>();
        try {
            List<String> missing = request.keys();
            for (Grant grant : held) {
                if (!grant.isUsedByFuture() && missing.stream().anyMatch(grant::covers) && grant.enter()) {
                    grants.add(grant);
                    checkReentry(request, grant);
                    missing = missing.stream().filter(key -> !grant.covers(key)).toList();
                }
            }
            if (!missing.isEmpty()) {
                grants.add(take(grants.isEmpty() ? request : request.withKeys(missing), yieldsTo(request, held)));
            }
        } catch (RuntimeException e) {
            var unused = Futures.each(grants, Grant::leave);
            throw e;
        }
        LockHandle handle = new LockHandle(request, grants, scripts, thread);
        thread.add(handle);
        return handle;
    }

    private static void checkReentry(LockRequest request, Grant grant) {
        if (request.mode() == LockMode.WRITE && grant.request().mode() == LockMode.READ) {
            throw new IllegalStateException(request.describe()
                    + " is held for reading by this thread, and cannot be upgraded: two such readers would deadlock");
        }
        if (grant.isKnownLost()) {
            throw new LockLostException(request.describe() + " was lost, and cannot be entered again", null);
        }
    }

    /** A thread that already holds keys skips the queue: a waiter ahead of it may need those keys, and deadlock. */
    private static YieldsTo yieldsTo(LockRequest request, List<Grant> held) {
        if (!held.isEmpty()) {
            return YieldsTo.NONE;
        }
        return request.fair() ? YieldsTo.ALL : YieldsTo.FIRM;
    }

    private Grant take(LockRequest request, YieldsTo yieldsTo) {
        if (watchdog.isClosed()) {
            throw new LockUnavailableException(
                    request.describe() + " is unavailable: the application has stopped", null);
        }
        long start = System.nanoTime();
        String owner = wakeUps.newOwner();
        Grant grant = new Grant(request, layout.claims(owner, request), scripts, watchdog, metrics);
        Duration waitFor = Objects.requireNonNullElse(request.waitFor(), defaultWait);
        Acquisition acquisition = new Acquisition(scripts, grant, yieldsTo, wakeUps.listen(owner), waitFor);
        Semaphore localQueue = localQueues.join(request);
        Outcome outcome = Outcome.UNAVAILABLE;
        watchdog.watch(grant);
        try {
            // A request that skips Redis's queue skips the local one too.
            acquisition.run(yieldsTo == YieldsTo.NONE ? new Semaphore(1) : localQueue);
            grant.start();
            outcome = Outcome.ACQUIRED;
            return grant;
        } catch (LockTimeoutException e) {
            outcome = Outcome.TIMEOUT;
            throw e;
        } catch (InterruptedException e) {
            outcome = Outcome.INTERRUPTED;
            Thread.currentThread().interrupt();
            throw new LockInterruptedException(request.describe() + " was not taken: the thread was interrupted", e);
        } catch (ExecutionException e) {
            throw new LockUnavailableException(request.describe() + " is unavailable: Redis failed", e.getCause());
        } finally {
            localQueues.leave(request);
            wakeUps.stopListening(owner);
            if (outcome != Outcome.ACQUIRED) {
                watchdog.forget(grant);
                watchdog.abandon(acquisition.leftovers());
            }
            metrics.waited(request.name(), outcome, System.nanoTime() - start);
        }
    }

    @Override
    public void close() {
        watchdog.close();
        wakeUps.close();
    }
}
