package dev.stockade.inventory.counter;

import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/** Connects to Redis before the service reports ready, so that the first buyers do not find it slow and go without. */
@Component
class RedisWarmUp implements ApplicationRunner {

    private static final Logger log = LoggerFactory.getLogger(RedisWarmUp.class);
    private static final int MAX_ATTEMPTS = 6;

    private final StockCounters counters;

    RedisWarmUp(StockCounters counters) {
        this.counters = counters;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            try {
                // No product has this key.
                counters.peek(Set.of("-"));
                return;
            } catch (CounterUnavailableException e) {
                log.info("Redis has not answered yet: {}", e.getMessage());
            }
        }
    }
}
