package dev.stockade.gateway.routing;

import dev.stockade.web.Refusal;
import java.util.concurrent.Semaphore;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.Ordered;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A kind of call, with its own bounds, so that a crowd of buyers leaves room for payments and the stop button. */
final class Lane implements GatewayFilter, Ordered {

    private final Semaphore inFlight;

    Lane(int maxInFlight) {
        this.inFlight = new Semaphore(maxInFlight);
    }

    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        if (!inFlight.tryAcquire()) {
            return Mono.error(Refusal.BUSY.raise());
        }
        return chain.filter(exchange).doFinally(signal -> inFlight.release());
    }
}
