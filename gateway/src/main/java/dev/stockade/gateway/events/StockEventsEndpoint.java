package dev.stockade.gateway.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerResponse;

@RestController
class StockEventsEndpoint {

    /** A listener whose socket takes nothing for this long is cut off. */
    private static final Duration STALLED = Duration.ofSeconds(30);

    private final StockFeed feed;
    private final Semaphore streams;
    private final Refusal full;

    StockEventsEndpoint(StockFeed feed, Settings settings, MeterRegistry meters) {
        int maxStreams = settings.maxStreams();
        this.feed = feed;
        this.streams = new Semaphore(maxStreams);
        this.full = ErrorCode.BUSY.because(
                "All " + maxStreams + " streams are in use. Try again in a moment, or read /api/products.");
        Gauge.builder("stockade.stock.streams", () -> maxStreams - streams.availablePermits())
                .description("Open streams of stock events")
                .register(meters);
    }

    @GetMapping("/api/stock-events")
    Mono<Void> listen(
            @RequestParam(required = false) @Nullable String sale,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        String saleId = Inputs.id("sale", sale);
        if (request.getMethod().equals(HttpMethod.HEAD)) {
            throw Refusal.NOT_FOUND.raise();
        }
        return Mono.using(
                this::admit,
                admitted -> feed.follow(saleId, broadcast -> stream(broadcast, response)),
                Semaphore::release);
    }

    private Semaphore admit() {
        if (!streams.tryAcquire()) {
            throw full.raise();
        }
        return streams;
    }

    /**
     * Writes a chunk only when the socket has taken the one before. Given a Flux, Reactor Netty would fetch 128 ahead
     * for each listener, and keep them however old they grew.
     */
    private static Mono<Void> stream(StockBroadcast broadcast, ServerHttpResponse response) {
        response.getHeaders().setContentType(MediaType.TEXT_EVENT_STREAM);
        response.getHeaders().set("X-Accel-Buffering", "no");
        HttpServerResponse wire = ServerHttpResponseDecorator.getNativeResponse(response);
        Mono<Void> events = broadcast.new Listener()
                .next()
                .flatMap(chunk -> write(wire, chunk).timeout(STALLED))
                .repeat(broadcast::isOpen)
                .then();
        return response.setComplete()
                .then(Mono.defer(() -> wire.sendHeaders().then()))
                .then(events)
                .onErrorResume(
                        goneOrStalled -> Mono.fromRunnable(() -> wire.withConnection(StockEventsEndpoint::cutOff)));
    }

    /** Not sendString: that takes a Mono for the whole body, and drops it once the headers have gone. */
    private static Mono<Void> write(HttpServerResponse wire, String chunk) {
        return wire.sendObject(Mono.just(Unpooled.wrappedBuffer(chunk.getBytes(UTF_8))))
                .then();
    }

    /** An orderly end would queue behind what the listener has not read. */
    private static void cutOff(Connection connection) {
        var unused = connection.channel().close();
    }
}
