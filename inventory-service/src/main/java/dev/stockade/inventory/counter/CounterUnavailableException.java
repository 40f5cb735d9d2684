package dev.stockade.inventory.counter;

/** Redis did not run a counter's script in time. */
public final class CounterUnavailableException extends RuntimeException {

    CounterUnavailableException(Throwable cause) {
        super(cause);
    }
}
