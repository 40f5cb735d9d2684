package dev.stockade.order.provider;

import java.util.Optional;

/** A call to the payment provider that did not succeed. */
public final class ProviderException extends RuntimeException {
    public enum Kind {
        /** It was refused, and would be again. */
        DECLINED,
        /** It may or may not have been done, and may be sent again as it was. */
        UNKNOWN,
        /** The same, but its idempotency key would only bring this answer again. */
        KEY_SPENT
    }

    private final Kind kind;

    public ProviderException(Kind kind, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
    }

    Kind kind() {
        return kind;
    }

    /** The provider's reason, if it declines. Any other failure is thrown. */
    static Optional<String> declined(Runnable call) {
        try {
            call.run();
            return Optional.empty();
        } catch (ProviderException failure) {
            return Optional.of(failure.reasonIfDeclined());
        }
    }

    /** Throws any other failure again. */
    String reasonIfDeclined() {
        if (kind != Kind.DECLINED) {
            throw this;
        }
        return String.valueOf(getMessage());
    }
}
