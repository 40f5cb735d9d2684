package dev.stockade.gateway.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class CrowdSenderTest {

    private final List<String> attempts = new CopyOnWriteArrayList<>();

    @Test
    void anUnknownOutcomeIsRetriedUnchangedAndARefusalIsNot() {
        var answers = List.of(
                        Mono.<GeneratedBuyer.Reply>error(new IOException("reset")),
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

    private Crowd.Progress rush(int buyers, Duration patience, Supplier<Mono<GeneratedBuyer.Reply>> checkout) {
        GeneratedBuyer.Shop shop = (token, path, json) -> {
            attempts.add(token + path + json);
            return checkout.get();
        };
        var crowd = new Crowd("sale", buyers);
        new CrowdSender(crowd, n -> new GeneratedBuyer(shop, "token-" + n, "sku", null))
                .run(patience)
                .block();
        return crowd.progress();
    }

    private static Mono<GeneratedBuyer.Reply> refusal(ErrorCode code) {
        return Mono.just(
                new GeneratedBuyer.Reply(code.status().value(), "{\"code\": \"" + code + "\", \"detail\": \"No.\"}"));
    }
}
