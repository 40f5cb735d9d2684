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

/** Turns a request into a hold: re-enters what the thread has, and takes the rest in Redis. */
final class RedisLocks implements DistributedLocks, AutoCloseable {

    private final Duration defaultWait;
    private final LockMetrics metrics;
    private final KeyLayout layout;
    private final LockScripts scripts;
    private final WakeUps wakeUps;
    private final Watchdog watchdog;
    private final Turnstiles turnstiles = new Turnstiles();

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
    public Hold acquire(LockRequest request) {
        ThreadHolds thread = ThreadHolds.ofThisThread();
        List<Grant> held = thread.grants(scripts, request.name());
        List<Grant> grants = new ArrayList<>();
        try {
            List<String> missing = request.keys();
            for (Grant grant : held) {
                if (!grant.isLent() && missing.stream().anyMatch(grant::covers) && grant.enter()) {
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
        Hold hold = new Hold(request, grants, scripts, thread);
        thread.add(hold);
        return hold;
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

    /** A thread that adds to its keys goes ahead of the line, where somebody may be waiting for the ones it has. */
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
        Semaphore turnstile = turnstiles.approach(request);
        Outcome outcome = Outcome.UNAVAILABLE;
        watchdog.watch(grant);
        try {
            // Going ahead of the line includes the part of it that is in this process.
            acquisition.run(yieldsTo == YieldsTo.NONE ? new Semaphore(1) : turnstile);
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
            turnstiles.leave(request);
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
