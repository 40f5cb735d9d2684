package dev.stockade.lock;

import org.jspecify.annotations.Nullable;

/** A lock could not be taken, or was lost. */
public abstract sealed class LockException extends RuntimeException
        permits LockTimeoutException, LockUnavailableException, LockInterruptedException, LockLostException {

    private static final long serialVersionUID = 1;

    LockException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
