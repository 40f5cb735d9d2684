package dev.stockade.gateway.waitingroom;

import dev.stockade.support.Loop;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.client.WebClient;

/** Tells the waiting rooms, by way of order-service, that buyers can reach the checkout. Turns stand still without it. */
@Configuration(proxyBeanMethods = false)
class Heartbeat {

    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Like every loop, it starts after the server has opened its port, and stops before it closes. */
    @Bean
    Loop heartbeatToCheckout(WebClient services) {
        return Loop.every(
                "checkout-heartbeat",
                PAUSE,
                () -> services.post()
                        .uri("http://order/internal/heartbeats")
                        .retrieve()
                        .toBodilessEntity()
                        .block(PATIENCE));
    }
}
