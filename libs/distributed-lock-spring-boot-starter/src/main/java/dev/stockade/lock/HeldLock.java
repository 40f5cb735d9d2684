package dev.stockade.lock;

/** A lock that was taken. Its lease is renewed until it is closed. */
public interface HeldLock extends AutoCloseable {

    /**
     * The innermost open lock of this thread. It may be handed to the thread that does the work.
     *
     * @throws IllegalStateException if there is none
     */
    static HeldLock current() {
        return ThreadLocks.ofThisThread().innermost();
    }

    /** Asks Redis whether every key is still held. It is false too when Redis does not answer. */
    boolean isHeld();

    /**
     * A number higher than that of every earlier holder of these keys, with which a store can refuse a holder that was
     * replaced. The first call asks Redis; later ones repeat the answer.
     *
     * @throws LockLostException if the lock is lost, or Redis cannot confirm that it is held
     */
    long fencingToken();

    /** Releases the lock: now, or inside a transaction when that ends. It never throws, and may be repeated. */
    @Override
    void close();
}
