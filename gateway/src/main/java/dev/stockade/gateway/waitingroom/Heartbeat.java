package dev.stockade.gateway.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Loop;
import dev.stockade.support.ShopClock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.client.WebClient;

/** Tells the waiting rooms, by way of order-service, that buyers can reach the checkout. Turns stand still without it. Its answer sets the {@link ShopClock}. */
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
                () -> ShopClock.correctBy(() -> requireNonNull(services.post()
                        .uri("http://order/internal/heartbeats")
                        .retrieve()
                        .bodyToMono(Long.class)
                        .block(PATIENCE))));
    }
}
