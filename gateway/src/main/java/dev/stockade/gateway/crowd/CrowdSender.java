package dev.stockade.gateway.crowd;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ResponseEntity;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Sends each of a crowd's buyers to the checkout for one unit, as a careful client would. */
record CrowdSender(WebClient services, Crowd crowd, List<String> skus, Trace trace) {

    private static final int AT_ONCE = 64;

    /** Inside the two seconds that the client waits. */
    private static final Duration TIME_TO_ANSWER = Duration.ofMillis(1750);

    private static final Retry UNTIL_KNOWN = Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(100))
            .maxBackoff(Duration.ofSeconds(1))
            .filter(failure -> !(failure instanceof RefusedException refused)
                    || refused.refusal().code().status().is5xxServerError());

    /** Buyers who have no answer when {@code patience} runs out count as UNAVAILABLE. */
    Mono<Void> run(Duration patience) {
        long giveUpAt = System.nanoTime() + patience.toNanos();
        return Flux.range(0, crowd.buyers())
                .flatMap(buyer -> buy(buyer, Duration.ofNanos(giveUpAt - System.nanoTime())), AT_ONCE)
                .then();
    }

    private Mono<?> buy(int buyer, Duration timeLeft) {
        Mono<?> outcome = timeLeft.isNegative()
                ? Mono.error(Refusal.UNAVAILABLE.raise())
                : Mono.defer(() -> order(buyer)).retryWhen(UNTIL_KNOWN).timeout(timeLeft);
        return outcome.doOnNext(placed -> crowd.countOrder())
                .doOnError(failure -> crowd.countRefusal(
                        failure instanceof RefusedException refused
                                ? refused.refusal().code()
                                : ErrorCode.UNAVAILABLE))
                .onErrorComplete();
    }

    private Mono<ResponseEntity<Void>> order(int buyer) {
        return services.post()
                .uri("http://order/api/orders")
                .header(InternalHeaders.BUYER, "crowd-" + crowd.id().substring(0, 13) + "-" + (buyer + 1))
                .header(InternalHeaders.DEADLINE, Long.toString(System.currentTimeMillis() + TIME_TO_ANSWER.toMillis()))
                .headers(headers -> trace.writeTo(headers::set))
                .header("Idempotency-Key", crowd.id())
                .bodyValue(Map.of("lines", List.of(Map.of("sku", skus.get(buyer % skus.size()), "quantity", 1))))
                .retrieve()
                .onStatus(HttpStatusCode::isError, CrowdSender::refusalIn)
                .toBodilessEntity();
    }

    static Mono<RefusedException> refusalIn(ClientResponse response) {
        return response.bodyToMono(Refusal.class)
                .defaultIfEmpty(Refusal.UNAVAILABLE)
                .map(Refusal::raise);
    }
}
