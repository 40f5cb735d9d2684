package dev.stockade.inventory.checkout;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** After Redis has failed, keeps batches away from it for a while, so that few of them wait to find out. */
final class RedisBreaker {

    private static final Logger log = LoggerFactory.getLogger(RedisBreaker.class);
    private static final Duration REST = Duration.ofSeconds(2);

    private boolean open;
    private long retryAt;

    /** While Redis is out, true for one batch in each rest. */
    synchronized boolean allowsTry() {
        if (open && System.nanoTime() - retryAt < 0) {
            return false;
        }
        retryAt = System.nanoTime() + REST.toNanos();
        return true;
    }

    synchronized void failed(RuntimeException cause) {
        if (!open) {
            log.warn(
                    "Selling without Redis: {}",
                    NestedExceptionUtils.getMostSpecificCause(cause).toString());
        }
        open = true;
        retryAt = System.nanoTime() + REST.toNanos();
    }

    synchronized void worked() {
        if (open) {
            log.info("Selling with Redis again");
        }
        open = false;
    }
}
