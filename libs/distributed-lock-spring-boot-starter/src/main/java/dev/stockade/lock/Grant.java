package dev.stockade.lock;

import dev.stockade.lock.LockScripts.Reply;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keys that one acquisition took in Redis. Re-entrant calls share it, and the last one to leave releases it. */
final class Grant {

    private static final Logger log = LoggerFactory.getLogger(Grant.class);

    private final LockRequest request;
    private final List<Claim> claims;
    private final LockScripts scripts;
    private final Watchdog watchdog;
    private final LockMetrics metrics;

    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicInteger users = new AtomicInteger(1);
    private final AtomicInteger pendingFutures = new AtomicInteger();
    private final AtomicBoolean lost = new AtomicBoolean();
    private final AtomicBoolean renewing = new AtomicBoolean();
    private volatile boolean started;
    private volatile long startedAt;
    private volatile long fencingToken;

    Grant(LockRequest request, List<Claim> claims, LockScripts scripts, Watchdog watchdog, LockMetrics metrics) {
        this.request = request;
        this.claims = claims;
        this.scripts = scripts;
        this.watchdog = watchdog;
        this.metrics = metrics;
    }

    LockRequest request() {
        return request;
    }

    List<Claim> missing() {
        return claims.subList(taken.get(), claims.size());
    }

    /** Marks the next missing claims as held, so that they are renewed while the rest are waited for. */
    void took(int count) {
        taken.addAndGet(count);
    }

    void start() {
        startedAt = System.nanoTime();
        started = true;
    }

    boolean covers(String key) {
        return Collections.binarySearch(request.keys(), key) >= 0;
    }

    /** Zero until one is issued. */
    long fencingToken() {
        return fencingToken;
    }

    void fencingToken(long token) {
        fencingToken = token;
    }

    /** Work on another thread uses the keys, so the thread that took them may not enter again. */
    boolean isUsedByFuture() {
        return pendingFutures.get() > 0;
    }

    void futureStarted() {
        pendingFutures.incrementAndGet();
    }

    void futureCompleted() {
        pendingFutures.decrementAndGet();
    }

    /** Adds a user, unless the last one has left. */
    boolean enter() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    /** Removes a user. The future never fails: what Redis could not release, the watchdog releases later. */
    CompletableFuture<Void> leave() {
        boolean knownLost = isKnownLost();
        if (users.decrementAndGet() > 0) {
            return CompletableFuture.completedFuture(null);
        }
        watchdog.forget(this);
        metrics.held(request.name(), System.nanoTime() - startedAt);
        return Futures.each(claims, scripts::release).handle((replies, failure) -> {
            if (failure != null) {
                log.debug("{} could not be released yet", request.describe(), failure);
                watchdog.abandon(claims);
            } else if (!knownLost && replies.contains(Reply.LOST)) {
                markLost("Redis no longer had it at its release");
            }
            return null;
        });
    }

    /** Whether the lock is known to be lost, without asking Redis. A lost lock is never regained. */
    boolean isKnownLost() {
        if (users.get() > 0 && isOlderThan(scripts.lease().toNanos())) {
            markLost("its lease ran out before it could be renewed");
        }
        return lost.get();
    }

    /** Whether Redis still has every claim, which also starts a new lease. */
    CompletableFuture<Boolean> confirm() {
        if (isKnownLost()) {
            return CompletableFuture.completedFuture(false);
        }
        return Futures.each(claims.subList(0, taken.get()), scripts::renew).thenApply(replies -> {
            boolean held = !replies.contains(Reply.LOST);
            // A renewal that crossed with the release is no loss.
            if (!held && users.get() > 0) {
                markLost("Redis no longer has it");
            }
            return held;
        });
    }

    /** Renewing after a third of the lease leaves time to try again. */
    void renewIfDue() {
        long third = scripts.lease().toNanos() / 3;
        if (isOlderThan(third) && !isKnownLost() && renewing.compareAndSet(false, true)) {
            var unused = confirm()
                    .orTimeout(Math.min(third, scripts.timeout().toNanos()), TimeUnit.NANOSECONDS)
                    .whenComplete((held, failure) -> renewing.set(false));
        }
    }

    private boolean isOlderThan(long nanos) {
        for (int i = taken.get() - 1; i >= 0; i--) {
            if (claims.get(i).ageNanos() > nanos) {
                return true;
            }
        }
        return false;
    }

    private void markLost(String reason) {
        if (lost.compareAndSet(false, true) && started) {
            log.warn("{} was lost: {}", request.describe(), reason);
            metrics.lost(request.name());
        }
    }
}
