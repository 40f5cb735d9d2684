package dev.stockade.lock;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Lets a few of this process's equal requests wait in Redis at a time, and the rest here in order of arrival. A
 * thousand threads on one hot key then cost Redis no more than a handful.
 */
final class LocalQueues {

    /** One that gets the lock next, and one queued behind it. */
    private static final int WRITERS = 2;

    /** Readers are served together, and fair requests are ordered across processes only once they are in Redis. */
    private static final int READERS_OR_FAIR = 32;

    private record LocalQueue(Semaphore permits, int users) {}

    private final Map<LockRequest, LocalQueue> localQueues = new ConcurrentHashMap<>();

    /** Each call is followed by one of {@link #leave}. */
    Semaphore join(LockRequest request) {
        int permits = request.fair() || request.mode() == LockMode.READ ? READERS_OR_FAIR : WRITERS;
        return localQueues
                .compute(
                        request,
                        (key, old) -> old == null
                                ? new LocalQueue(new Semaphore(permits, true), 1)
                                : new LocalQueue(old.permits(), old.users() + 1))
                .permits();
    }

    void leave(LockRequest request) {
        localQueues.computeIfPresent(
                request, (key, old) -> old.users() == 1 ? null : new LocalQueue(old.permits(), old.users() - 1));
    }
}
