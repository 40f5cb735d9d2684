package dev.stockade.gateway.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

class CrowdSenderTest {

    private final List<String> attempts = new CopyOnWriteArrayList<>();

    @Test
    void anUnknownOutcomeIsRetriedUnderTheSameKeyAndARefusalIsNot() {
        var answers = List.of(
                        Mono.<ClientResponse>error(new IOException("reset")),
                        refusal(ErrorCode.BUSY),
                        refusal(ErrorCode.SOLD_OUT))
                .iterator();

        var progress = rush(1, Duration.ofMinutes(1), answers::next);

        assertThat(attempts).hasSize(3).containsOnly(attempts.get(0));
        assertThat(progress.refused()).isEqualTo(Map.of(ErrorCode.SOLD_OUT, 1));
    }

    @Test
    void aCrowdThatGetsNoAnswerStillEnds() {
        var progress = rush(200, Duration.ofMillis(50), Mono::never);

        assertThat(progress.done()).isTrue();
        assertThat(progress.refused()).isEqualTo(Map.of(ErrorCode.UNAVAILABLE, 200));
    }

    private Crowd.Progress rush(int buyers, Duration patience, Supplier<Mono<ClientResponse>> checkout) {
        var services = WebClient.builder()
                .exchangeFunction(request -> {
                    attempts.add(request.headers().getFirst(InternalHeaders.BUYER)
                            + request.headers().getFirst("Idempotency-Key"));
                    return checkout.get();
                })
                .build();
        var crowd = new Crowd("sale", buyers);
        new CrowdSender(services, crowd, List.of("sku"), Trace.start())
                .run(patience)
                .block();
        return crowd.progress();
    }

    private static Mono<ClientResponse> refusal(ErrorCode code) {
        return Mono.just(ClientResponse.create(code.status())
                .header("Content-Type", "application/problem+json")
                .body("{\"code\": \"" + code + "\", \"detail\": \"No.\"}")
                .build());
    }
}
