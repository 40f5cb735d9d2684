package dev.stockade.gateway.support;

import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClientRequest;

/** The gateway's own calls to the services, which give refusals as values. */
public final class ServiceCalls {
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(2);

    private static final String PATIENCE = ServiceCalls.class.getName() + ".patience";

    private ServiceCalls() {}

    /** Must follow the load balancer, which copies a request's attributes and drops its {@code httpRequest}. */
    public static Mono<ClientResponse> withItsPatience(ClientRequest request, ExchangeFunction next) {
        var patience = (Duration) request.attribute(PATIENCE).orElse(USUAL_PATIENCE);
        return next.exchange(ClientRequest.from(request)
                .httpRequest(sent -> sent.<HttpClientRequest>getNativeRequest().responseTimeout(patience))
                .build());
    }

    /** {@code url} is like "http://inventory/internal/joins". */
    public static <T> Mono<T> post(
            WebClient services, String url, @Nullable Trace trace, Object body, Class<T> answer) {
        return post(services, url, trace, body, answer, USUAL_PATIENCE);
    }

    public static <T> Mono<T> post(
            WebClient services, String url, @Nullable Trace trace, Object body, Class<T> answer, Duration patience) {
        return services.post()
                .uri(URI.create(url))
                .attribute(PATIENCE, patience)
                .headers(headers -> Optional.ofNullable(trace).ifPresent(given -> given.writeTo(headers::set)))
                .contentType(MediaType.APPLICATION_JSON)
                .bodyValue(body)
                .retrieve()
                .onStatus(
                        HttpStatus.SERVICE_UNAVAILABLE::isSameCodeAs,
                        response -> Mono.just(Refusal.UNAVAILABLE.raise()))
                .bodyToMono(answer)
                .onErrorMap(ServiceCalls::wentUnanswered, unanswered -> Refusal.UNAVAILABLE.raise());
    }

    /** An answer that breaks off half-way fails under its own status, 200. */
    private static boolean wentUnanswered(Throwable failure) {
        return failure instanceof WebClientRequestException
                || (failure instanceof WebClientResponseException partial
                        && partial.getStatusCode().is2xxSuccessful());
    }
}
