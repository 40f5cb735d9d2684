package dev.stockade.lock;

import org.jspecify.annotations.Nullable;

/** Redis is down, hung or out of memory. The method did not run. */
public final class LockUnavailableException extends LockException {

    private static final long serialVersionUID = 1;

    /** With a message that names the lock, and Redis's failure if there is one. */
    public LockUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
