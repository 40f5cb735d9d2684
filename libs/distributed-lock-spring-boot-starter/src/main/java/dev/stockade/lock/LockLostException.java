package dev.stockade.lock;

import org.jspecify.annotations.Nullable;

/** The lock is no longer held, or Redis could not confirm that it is. Thrown at a commit, it rolls the work back. */
public final class LockLostException extends LockException {

    private static final long serialVersionUID = 1;

    /** With a message that names the lock, and Redis's failure if there is one. */
    public LockLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
