package dev.stockade.lock;

/** Redis works, but others had a key for the whole wait, or its queue was full. The method did not run. */
public final class LockTimeoutException extends LockException {

    private static final long serialVersionUID = 1;

    /** With a message that names the lock. */
    public LockTimeoutException(String message) {
        super(message, null);
    }
}
