package dev.stockade.gateway.routing;

import dev.stockade.gateway.edge.Bulkhead;
import dev.stockade.gateway.edge.Call;
import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.NettyWriteResponseFilter;
import org.springframework.core.Ordered;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A route's own bulkhead, so that a crowd of one kind of call leaves room for the others. */
final class RouteLimit implements GatewayFilter, Ordered {

    private final Bulkhead bulkhead;
    private final Duration longest;

    /** {@code longest} covers the writing of the answer too. */
    RouteLimit(int maxInFlight, Duration longest) {
        this.bulkhead = new Bulkhead(maxInFlight);
        this.longest = longest;
    }

    /** Around the writing of the answer, which stays in memory for as long as its caller does not read it. */
    @Override
    public int getOrder() {
        return NettyWriteResponseFilter.WRITE_RESPONSE_FILTER_ORDER - 2;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return bulkhead.run(Call.of(exchange), () -> chain.filter(exchange).timeout(longest));
    }
}
