package dev.stockade.lock;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The lock as one call has it: the grants that cover its keys, kept until the surrounding transaction ends. */
final class LockHandle implements HeldLock {

    private static final Logger log = LoggerFactory.getLogger(LockHandle.class);

    /** A caller's next steps may block, so they must not run on one of Redisson's event loops. */
    private static final Executor COMPLETIONS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "distributed-lock-completion");
        thread.setDaemon(true);
        return thread;
    });

    private enum State {
        OPEN,
        /** Closed inside a transaction, and kept until that ends. */
        KEPT,
        /** Kept, and past the check of that transaction's commit. */
        COMMITTING,
        ENDED
    }

    private final LockRequest request;
    private final List<Grant> grants;
    private final LockScripts scripts;
    private final ThreadLocks thread;
    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);

    LockHandle(LockRequest request, List<Grant> grants, LockScripts scripts, ThreadLocks thread) {
        this.request = request;
        this.grants = grants;
        this.scripts = scripts;
        this.thread = thread;
    }

    @Override
    public boolean isHeld() {
        try {
            confirm();
            return true;
        } catch (LockLostException e) {
            return false;
        }
    }

    @Override
    public long fencingToken() {
        // Tokens are issued in order, so keys that carry the same one were all held when it was issued.
        long known = grants.get(0).fencingToken();
        if (known != 0 && grants.stream().allMatch(grant -> grant.fencingToken() == known)) {
            return known;
        }
        // Confirming afterwards proves that the token was issued under the lock, and so before any successor's.
        long token = await(scripts.nextToken(request.name()));
        confirm();
        grants.forEach(grant -> grant.fencingToken(token));
        return token;
    }

    @Override
    public void close() {
        if (!state.compareAndSet(State.OPEN, State.KEPT)) {
            return;
        }
        boolean inTransaction = TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive();
        if (inTransaction && thread.handles().stream().noneMatch(this::isKeptBy)) {
            TransactionSynchronizationManager.registerSynchronization(new UntilTransactionEnds());
        } else {
            end();
        }
    }

    /**
     * Keeps the keys until the work completes. The future returned completes after their release, and is a new one, so
     * that cancelling it cannot free the keys under work that is still running.
     */
    <T> CompletableFuture<T> keepUntil(CompletionStage<T> work) {
        List<Grant> kept = grants.stream().filter(Grant::enter).toList();
        kept.forEach(Grant::futureStarted);
        CompletableFuture<T> result = new CompletableFuture<>();
        var unused = work.whenComplete((value, failure) -> {
            kept.forEach(Grant::futureCompleted);
            var unusedRelease = Futures.each(kept, Grant::leave)
                    .orTimeout(scripts.timeout().toNanos(), TimeUnit.NANOSECONDS)
                    .handleAsync(
                            (done, late) ->
                                    failure == null ? result.complete(value) : result.completeExceptionally(failure),
                            COMPLETIONS);
        });
        return result;
    }

    boolean isOpen() {
        return state.get() == State.OPEN;
    }

    List<Grant> grantsOf(LockScripts source, String name) {
        return scripts.equals(source) && request.name().equals(name) ? grants : List.of();
    }

    /** Throws {@link LockLostException} unless the work under this lock may commit. */
    void checkBeforeCommit() {
        if (request.checkBeforeCommit() && (isOpen() || state.get() == State.KEPT)) {
            confirm();
        }
    }

    /** A loop that locks one key again and again in a transaction leaves one handle behind, not thousands. */
    private boolean isKeptBy(LockHandle other) {
        return !other.equals(this)
                && other.state.get() == State.KEPT
                && other.grants.containsAll(grants)
                && (other.request.checkBeforeCommit() || !request.checkBeforeCommit());
    }

    private void confirm() {
        if (state.get() == State.ENDED
                || await(Futures.each(grants, Grant::confirm)).contains(false)) {
            throw new LockLostException(request.describe() + " is no longer held", null);
        }
    }

    private <T> T await(CompletableFuture<T> reply) {
        try {
            return Futures.awaitUninterruptibly(reply, scripts.timeout());
        } catch (ExecutionException e) {
            throw new LockLostException(request.describe() + " may be lost: Redis failed", e.getCause());
        }
    }

    private void end() {
        state.set(State.ENDED);
        thread.remove(this);
        try {
            Futures.awaitUninterruptibly(Futures.each(grants, Grant::leave), scripts.timeout());
        } catch (ExecutionException e) {
            log.debug("{} is still being released", request.describe(), e);
        }
    }

    private final class UntilTransactionEnds implements TransactionSynchronization {

        @Override
        public void beforeCommit(boolean readOnly) {
            checkBeforeCommit();
            state.set(State.COMMITTING);
        }

        @Override
        public void afterCompletion(int status) {
            end();
        }
    }
}
