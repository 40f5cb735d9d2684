package dev.stockade.lock;

import dev.stockade.lock.LockScripts.Reply;
import dev.stockade.lock.LockScripts.YieldsTo;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * One attempt to take a grant's claims within a wait.
 *
 * <p>Outside Cluster there is one claim. On Cluster all are asked for at once, and when one is busy, those before it are
 * kept and those after it are given back. Waiting only while holding earlier claims rules out deadlock, and never giving
 * those up rules out livelock.
 */
final class Acquisition {

    /** Polling notices an expired lease or a missed wake-up, and renews the waiter's place in the queue. */
    private static final Duration POLL = Duration.ofMillis(200);

    private final LockScripts scripts;
    private final Grant grant;
    private final YieldsTo yieldsTo;
    private final Semaphore signal;
    private final Duration waitFor;
    private final long deadline;

    /** Claims that Redis may have recorded, as held or as waiting. */
    private final Set<Claim> touched = new LinkedHashSet<>();

    Acquisition(LockScripts scripts, Grant grant, YieldsTo yieldsTo, Semaphore signal, Duration waitFor) {
        this.scripts = scripts;
        this.grant = grant;
        this.yieldsTo = yieldsTo;
        this.signal = signal;
        this.waitFor = waitFor;
        this.deadline = System.nanoTime() + waitFor.toNanos();
    }

    /**
     * Returns with every claim held. If it throws, {@link #leftovers()} says what may remain in Redis.
     *
     * @throws ExecutionException if Redis failed
     */
    void run(Semaphore localQueue) throws InterruptedException, ExecutionException {
        // Whoever spent the wait in the local queue still asks once: only Redis can tell a timeout from an outage.
        boolean admitted = localQueue.tryAcquire(waitFor.toNanos(), TimeUnit.NANOSECONDS);
        try {
            while (!grant.missing().isEmpty()) {
                takeAsManyAsAreFree();
            }
        } finally {
            if (admitted) {
                localQueue.release();
            }
        }
        if (grant.isKnownLost()) {
            throw new ExecutionException(new IllegalStateException("a lease ended before all keys were taken"));
        }
    }

    List<Claim> leftovers() {
        return List.copyOf(touched);
    }

    private void takeAsManyAsAreFree() throws InterruptedException, ExecutionException {
        List<Claim> missing = grant.missing();
        Claim first = missing.get(0);
        touched.addAll(missing);
        List<Reply> replies = await(Futures.each(missing, claim -> ask(claim, claim.equals(first))));

        int taken = 0;
        while (taken < missing.size() && replies.get(taken) == Reply.ACQUIRED) {
            taken++;
        }
        grant.took(taken);
        if (taken == missing.size()) {
            return;
        }

        List<Claim> outOfOrder = IntStream.range(taken + 1, missing.size())
                .filter(i -> replies.get(i) == Reply.ACQUIRED)
                .mapToObj(missing::get)
                .toList();
        await(Futures.each(outOfOrder, scripts::release));
        missing.subList(taken + 1, missing.size()).forEach(touched::remove);

        Claim busy = missing.get(taken);
        waitInQueue(busy, taken == 0 ? replies.get(0) : await(ask(busy, true)));
        grant.took(1);
    }

    private void waitInQueue(Claim claim, Reply firstReply) throws InterruptedException, ExecutionException {
        for (Reply reply = firstReply; reply != Reply.ACQUIRED; reply = await(ask(claim, true))) {
            if (reply == Reply.CROWDED) {
                throw giveUp("has too many waiters already");
            }
            if (remainingNanos() <= 0) {
                throw giveUp("was not free within " + waitFor.toMillis() + " ms");
            }
            if (signal.tryAcquire(Math.min(POLL.toNanos(), remainingNanos()), TimeUnit.NANOSECONDS)) {
                signal.drainPermits();
            }
        }
    }

    private CompletableFuture<Reply> ask(Claim claim, boolean mayJoinQueue) {
        return scripts.acquire(claim, grant.request().mode(), yieldsTo, mayJoinQueue && remainingNanos() > 0);
    }

    private LockTimeoutException giveUp(String reason) throws InterruptedException, ExecutionException {
        await(Futures.each(leftovers(), scripts::release));
        touched.clear();
        return new LockTimeoutException(grant.request().describe() + " " + reason);
    }

    /** Each reply gets one timeout, and all that come after the wait share one. */
    private <T> T await(CompletableFuture<T> reply) throws InterruptedException, ExecutionException {
        return Futures.await(reply, scripts.timeout().plusNanos(Math.min(0, remainingNanos())));
    }

    private long remainingNanos() {
        return deadline - System.nanoTime();
    }
}
