package dev.stockade.cart.store;

import dev.stockade.support.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/** Connects to Redis before the service reports ready, so that the first buyer is not refused while it does. */
@Component
record RedisWarmUp(Carts carts) implements ApplicationRunner {

    private static final Logger log = LoggerFactory.getLogger(RedisWarmUp.class);

    @Override
    public void run(ApplicationArguments arguments) {
        try {
            // No buyer has this id.
            carts.read("");
        } catch (RefusedException away) {
            log.info("Starting without Redis. Carts work once it answers.");
        }
    }
}
