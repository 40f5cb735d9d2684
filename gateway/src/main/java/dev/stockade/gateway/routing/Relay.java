package dev.stockade.gateway.routing;

import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.NettyWriteResponseFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.filter.ReactiveLoadBalancerClientFilter;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;

/**
 * Passes a POST on in one write, and its answer back in one. Spring Cloud Gateway streams both, heads apart from bodies,
 * which suits a list or a file, but for one order or one cart is a large part of the cost.
 */
final class Relay {

    private record Answer(HttpClientResponse head, byte[] body) {}

    private static final String ANSWER = Answer.class.getName();
    private static final List<String> FROM_SERVICE = List.of(HttpHeaders.CONTENT_TYPE, HttpHeaders.RETRY_AFTER);

    private final HttpClient client;
    private final ForwardedHeaders forwarded;

    Relay(HttpClient client, ForwardedHeaders forwarded, Duration timeout) {
        this.client = client.responseTimeout(timeout);
        this.forwarded = forwarded;
    }

    /** The answer is written outside the lane and the balancer, so that a slow caller counts against neither. */
    List<GatewayFilter> filters() {
        return List.of(
                new OrderedGatewayFilter(Relay::answer, NettyWriteResponseFilter.WRITE_RESPONSE_FILTER_ORDER),
                new OrderedGatewayFilter(
                        this::ask, ReactiveLoadBalancerClientFilter.LOAD_BALANCER_CLIENT_FILTER_ORDER + 1));
    }

    private Mono<Void> ask(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (!request.getMethod().equals(HttpMethod.POST)) {
            return chain.filter(exchange);
        }
        return client.headers(
                        sent -> forwarded.filter(request.getHeaders(), exchange).forEach(sent::set))
                .post()
                .uri(exchange.<URI>getRequiredAttribute(GATEWAY_REQUEST_URL_ATTR))
                .send(DataBufferUtils.join(request.getBody()).map(NettyDataBufferFactory::toByteBuf))
                .responseSingle((head, body) ->
                        body.asByteArray().defaultIfEmpty(new byte[0]).map(bytes -> new Answer(head, bytes)))
                .doOnNext(answer -> exchange.getAttributes().put(ANSWER, answer))
                .then();
    }

    private static Mono<Void> answer(ServerWebExchange exchange, GatewayFilterChain chain) {
        return chain.filter(exchange).then(Mono.defer(() -> {
            Answer answer = exchange.getAttribute(ANSWER);
            return answer == null ? Mono.empty() : write(answer, exchange.getResponse());
        }));
    }

    private static Mono<Void> write(Answer answer, ServerHttpResponse response) {
        response.setRawStatusCode(answer.head().status().code());
        for (String name : FROM_SERVICE) {
            String value = answer.head().responseHeaders().get(name);
            if (value != null) {
                response.getHeaders().set(name, value);
            }
        }
        response.getHeaders().setContentLength(answer.body().length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(answer.body())));
    }
}
