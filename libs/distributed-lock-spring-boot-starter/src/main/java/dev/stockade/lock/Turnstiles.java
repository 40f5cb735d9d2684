package dev.stockade.lock;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Lets a few of this process's equal requests wait in Redis at a time, and the rest here in order of arrival. A
 * thousand threads on one hot key then cost Redis no more than a handful.
 */
final class Turnstiles {

    /** One that is being served, and one in line behind it. */
    private static final int WRITERS = 2;

    /** Readers are served together, and fair requests are ordered across processes only once they are in Redis. */
    private static final int READERS_OR_FAIR = 32;

    private record Turnstile(Semaphore places, int users) {}

    private final Map<LockRequest, Turnstile> turnstiles = new ConcurrentHashMap<>();

    /** Each call is followed by one of {@link #leave}. */
    Semaphore approach(LockRequest request) {
        int places = request.fair() || request.mode() == LockMode.READ ? READERS_OR_FAIR : WRITERS;
        return turnstiles
                .compute(
                        request,
                        (key, old) -> old == null
                                ? new Turnstile(new Semaphore(places, true), 1)
                                : new Turnstile(old.places(), old.users() + 1))
                .places();
    }

    void leave(LockRequest request) {
        turnstiles.computeIfPresent(
                request, (key, old) -> old.users() == 1 ? null : new Turnstile(old.places(), old.users() - 1));
    }
}
