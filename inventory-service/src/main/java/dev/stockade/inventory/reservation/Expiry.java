package dev.stockade.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.stockade.web.Loop;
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
    Loop expiryLoop(Settler settler) {
        return Loop.draining("expiry", Duration.ofMillis(250), settler::expire);
    }

    /** Counted in the background, so that a scrape never waits for the database. */
    @Bean
    Loop holdGauges(Reservations reservations, MeterRegistry meters) {
        var holds = new AtomicReference<>(new Reservations.Holds(0, 0));
        Gauge.builder("stockade.holds.open", () -> requireNonNull(holds.get()).open())
                .description("Orders waiting for payment, in the whole shop")
                .register(meters);
        Gauge.builder("stockade.expiry.lag", () -> requireNonNull(holds.get()).secondsOverdue())
                .description("How long the oldest lapsed hold has been waiting to be expired")
                .baseUnit("seconds")
                .register(meters);
        return Loop.frugal("hold-gauges", Duration.ofSeconds(5), 100, () -> holds.set(reservations.holds()));
    }
}
