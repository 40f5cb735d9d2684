package dev.stockade.lock;

/** The thread was interrupted before it had the lock, and is still marked so. The method did not run. */
public final class LockInterruptedException extends LockException {

    private static final long serialVersionUID = 1;

    /** With a message that names the lock. */
    public LockInterruptedException(String message, InterruptedException cause) {
        super(message, cause);
    }
}
