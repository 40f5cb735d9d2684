package dev.stockade.inventory.hold;

import dev.stockade.support.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Puts unpaid holds back on sale, and reports how many are open and how late the oldest is. */
@Configuration(proxyBeanMethods = false)
class Expiry {

    @Bean
    Loop expiryLoop(HoldCommands commands) {
        return Loop.draining("expiry", Duration.ofMillis(250), commands::expire);
    }

    @Bean
    Loop openHoldsGauge(Holds holds, MeterRegistry meters) {
        return Loop.gauge("stockade.holds.open", "Holds that are neither confirmed nor closed", meters, holds::open);
    }

    @Bean
    Loop expiryLagGauge(Holds holds, MeterRegistry meters) {
        return Loop.gauge("stockade.expiry.lag.seconds", "How late the oldest lapsed hold is", meters, holds::lag);
    }
}
