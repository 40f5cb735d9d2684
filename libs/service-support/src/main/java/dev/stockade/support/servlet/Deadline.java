package dev.stockade.support.servlet;

import dev.stockade.support.Refusal;
import dev.stockade.support.ShopClock;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** When the gateway stops waiting, by the {@link ShopClock}. Work that has not begun by then is dropped: its caller has been told to retry. */
public record Deadline(long epochMillis) {

    public static Deadline in(Duration time) {
        return new Deadline(ShopClock.millis() + time.toMillis());
    }

    /** Refuses with UNAVAILABLE if the result is not there in time. */
    public <R> R await(Future<R> result) {
        try {
            return result.get(millisLeft(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw Refusal.UNAVAILABLE.raise();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.UNAVAILABLE.raise();
        }
    }

    public long millisLeft() {
        return epochMillis - ShopClock.millis();
    }
}
