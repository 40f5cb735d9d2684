package dev.stockade.gateway.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Secret;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpStatus;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.http.server.reactive.MockServerHttpResponse;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

class StockFeedTest {

    private static final String ONE_PRODUCT = """
            [{"sale": "s", "next": {}, "products": %d, "more": false,
              "levels": [{"sku": "a", "available": 1, "state": "IN_STOCK"}]}]""";

    private final AtomicInteger calls = new AtomicInteger();
    private Mono<String> answer = Mono.just(ONE_PRODUCT.formatted(1));
    private final StockFeed feed = new StockFeed(WebClient.builder()
            .exchangeFunction(request -> answer.doOnSubscribe(call -> calls.incrementAndGet())
                    .map(body -> ClientResponse.create(HttpStatus.OK)
                            .header("Content-Type", "application/json")
                            .body(body)
                            .build()))
            .build());

    @Test
    void oneCallServesEveryListenerAndNoneIsMadeForNobody() {
        var streams = IntStream.range(0, 100)
                .mapToObj(n -> listen(n % 2 == 0 ? "s" : "S"))
                .toList();
        feed.poll();
        assertThat(calls).hasValue(1);
        assertThat(streams).noneMatch(CompletableFuture::isDone);

        streams.forEach(stream -> stream.cancel(true));
        feed.poll();
        assertThat(calls).hasValue(1);
    }

    @Test
    void shutdownEndsStreamsAndRefusesNewOnes() {
        var stream = listen("s");
        feed.poll();

        feed.endStreams();

        assertThat(stream).isCompleted();
        assertRefused(listen("s"), ErrorCode.UNAVAILABLE);
    }

    @Test
    void aFailedCallRefusesNewSalesButKeepsOpenStreams() {
        var open = listen("s");
        feed.poll();
        answer = Mono.error(new IOException("Connection refused"));
        var fresh = listen("other");

        assertThatThrownBy(feed::poll).hasRootCauseMessage("Connection refused");

        assertRefused(fresh, ErrorCode.UNAVAILABLE);
        assertThat(open).isNotDone();
    }

    @Test
    void tooManySalesOrProductsAreRefused() {
        answer = Mono.just(ONE_PRODUCT.formatted(200_001));
        var huge = listen("s");
        feed.poll();
        assertRefused(huge, ErrorCode.BUSY);

        assertThat(IntStream.range(0, 256).mapToObj(n -> listen("sale-" + n))).noneMatch(CompletableFuture::isDone);
        assertRefused(listen("one-more"), ErrorCode.BUSY);
    }

    @Test
    void aStreamPastTheCapIsRefusedUntilAnotherEnds() {
        var secret = Secret.of(Secret.random());
        var oneStream = new Settings(secret, secret, 1, 1, 0, null, null, null, List.of(), List.of());
        var endpoint = new StockEventsEndpoint(feed, oneStream, new SimpleMeterRegistry());
        Supplier<CompletableFuture<Void>> connect =
                () -> endpoint.listen("s", MockServerHttpRequest.get("/").build(), new MockServerHttpResponse())
                        .toFuture();
        var first = connect.get();
        assertRefused(connect.get(), ErrorCode.BUSY);

        first.cancel(true);
        assertThat(connect.get()).isNotDone();
    }

    private CompletableFuture<Void> listen(String sale) {
        return feed.follow(
                        sale,
                        broadcast -> broadcast.new Listener()
                                .next()
                                .repeat(broadcast::isOpen)
                                .then())
                .toFuture();
    }

    private static void assertRefused(CompletableFuture<Void> stream, ErrorCode code) {
        assertThatThrownBy(() -> stream.getNow(null)).cause().hasMessageStartingWith(code + ":");
    }
}
