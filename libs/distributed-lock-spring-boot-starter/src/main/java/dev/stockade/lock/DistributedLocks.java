package dev.stockade.lock;

/**
 * The bean under {@link DistributedLock}, with the same guarantees.
 *
 * <pre>{@code
 * try (HeldLock lock = locks.acquire(LockRequest.of("account", id).withWaitFor(Duration.ofSeconds(2)))) {
 *     ...
 * }
 * }</pre>
 */
public interface DistributedLocks {

    /**
     * Takes all the request's keys or none. Keys that this thread already holds are re-entered.
     *
     * @throws LockTimeoutException if others held a key for the whole wait
     * @throws LockUnavailableException if Redis failed or did not answer
     * @throws LockInterruptedException if the thread was interrupted
     * @throws LockLostException if this thread re-enters a key that it is known to have lost
     * @throws IllegalStateException if this thread asks to write a key that it holds for reading
     */
    HeldLock acquire(LockRequest request);
}
