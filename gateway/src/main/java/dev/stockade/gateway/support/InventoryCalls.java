package dev.stockade.gateway.support;

import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import java.net.URI;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import reactor.core.publisher.Mono;

/** The gateway's own calls to inventory-service, which gives refusals as values. */
public final class InventoryCalls {

    private InventoryCalls() {}

    public static <T> Mono<T> post(WebClient services, String path, Object body, Class<T> answer) {
        return services.post()
                .uri(URI.create("http://inventory" + path))
                .headers(headers -> Optional.ofNullable(Trace.inHand()).ifPresent(trace -> trace.writeTo(headers::set)))
                .contentType(MediaType.APPLICATION_JSON)
                .bodyValue(body)
                .retrieve()
                .onStatus(
                        HttpStatus.SERVICE_UNAVAILABLE::isSameCodeAs,
                        response -> Mono.just(Refusal.UNAVAILABLE.raise()))
                .bodyToMono(answer)
                .onErrorMap(WebClientRequestException.class, unanswered -> Refusal.UNAVAILABLE.raise());
    }
}
