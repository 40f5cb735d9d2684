package dev.stockade.lock;

import java.util.List;

/** One owner's claim on keys that share a slot, and that one script therefore takes all or none. */
final class Claim {

    private final String owner;
    private final List<Object> redisKeys;
    private volatile long confirmedAt;

    /** The Redis keys are as the scripts take them: the owner's tombstone, then the lock keys. */
    Claim(String owner, List<Object> redisKeys) {
        this.owner = owner;
        this.redisKeys = redisKeys;
    }

    String owner() {
        return owner;
    }

    List<Object> redisKeys() {
        return redisKeys;
    }

    /** Redis started its lease no earlier than the request was sent, so counting from there errs on the safe side. */
    void confirmedByRequestSentAt(long nanoTime) {
        confirmedAt = nanoTime;
    }

    long ageNanos() {
        return System.nanoTime() - confirmedAt;
    }
}
