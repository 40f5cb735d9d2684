package dev.stockade.inventory.hold;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Loop;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Puts unpaid holds back on sale, and reports how many are open and how late the oldest is. */
@Configuration(proxyBeanMethods = false)
class Expiry {

    @Bean
    Loop expiryLoop(HoldCommands commands) {
        return Loop.draining("expiry", Duration.ofMillis(250), commands::expire);
    }

    /** Counted in the background, so that a scrape never waits for the database. */
    @Bean
    Loop holdGauges(Holds holds, MeterRegistry meters) {
        var open = new AtomicReference<>(new Holds.Open(0, 0));
        Gauge.builder("stockade.holds.open", () -> requireNonNull(open.get()).count())
                .description("Holds that are neither confirmed nor closed, in the whole shop")
                .register(meters);
        Gauge.builder("stockade.expiry.lag", () -> requireNonNull(open.get()).secondsOverdue())
                .description("How long the oldest lapsed hold has been waiting to be expired")
                .baseUnit("seconds")
                .register(meters);
        return Loop.frugal("hold-gauges", Duration.ofSeconds(5), 100, () -> open.set(holds.open()));
    }
}
