package dev.stockade.gateway.support;

import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClientRequest;

/** The gateway's own calls to the services, which give refusals as values. */
public final class ServiceCalls {
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(2);

    private ServiceCalls() {}

    /** {@code url} is like "http://inventory/internal/joins". */
    public static <T> Mono<T> post(
            WebClient services, String url, @Nullable Trace trace, Object body, Class<T> answer) {
        return post(services, url, trace, body, answer, USUAL_PATIENCE);
    }

    public static <T> Mono<T> post(
            WebClient services, String url, @Nullable Trace trace, Object body, Class<T> answer, Duration patience) {
        return services.post()
                .uri(URI.create(url))
                .httpRequest(
                        request -> request.<HttpClientRequest>getNativeRequest().responseTimeout(patience))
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
