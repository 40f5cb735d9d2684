package dev.stockade.gateway.edge;

import dev.stockade.gateway.support.EventLoops;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Bounds what callers send. A JSON body is read whole first, so that a slow sender holds no thread of a service. */
public final class Bodies {

    private record Limit(int bytes, Refusal refusal) {}

    private static final Refusal LARGE_JSON = ErrorCode.TOO_LARGE.because("A request's body is at most 64 KiB.");
    private static final Limit JSON = new Limit(Inputs.MAX_JSON_BYTES, LARGE_JSON);

    private static final Limit BUYERS =
            new Limit(1024 * 1024, ErrorCode.TOO_LARGE.because("A bulk action is at most 1 MiB. Choose fewer buyers."));

    /** The calls that take a file or a long list, which is passed on as it arrives. */
    private static final Map<String, Limit> FILES = Map.of(
            "/api/admin/product-imports",
            new Limit(Inputs.MAX_IMPORT_BYTES, Refusal.LARGE_IMPORT),
            "/api/admin/fulfilment-imports",
            new Limit(Inputs.MAX_IMPORT_BYTES, Refusal.LARGE_IMPORT),
            "/api/admin/bulk-previews",
            BUYERS,
            "/api/admin/bulk-actions",
            BUYERS,
            "/api/admin/pictures",
            new Limit(Inputs.MAX_PICTURE_BYTES, Refusal.LARGE_PICTURE));

    /**
     * Lets a 20 MiB import through a 1.5 Mbit/s line. Reactor Netty's own requestTimeout will not do: it keeps a request
     * that was answered from memory on the heap until the time is up, and a crowd's reads then fill the heap.
     */
    private static final Duration TIME_TO_SEND = Duration.ofMinutes(2);

    private static final Refusal SLOW =
            ErrorCode.INVALID_REQUEST.because("A request's body must arrive within two minutes.");

    /** Room for an ordinary checkout, which no number of other buyers' large bodies can then keep out. */
    private static final int SMALL_BYTES = 2048;

    /** Room for a browser's headers, a provider's token and a shop's cookies. */
    private static final int SMALL_HEAD = 8 * 1024;

    private static final String SMALL_BODY = Bodies.class.getName();

    private final Bulkhead largeBodies = new Bulkhead(512);
    private final Bulkhead strangersBodies = new Bulkhead(128);

    /** The body of a signed-in caller's request, if the whole request is small. */
    public static byte @Nullable [] ifSmall(ServerWebExchange exchange) {
        return exchange.getAttribute(SMALL_BODY);
    }

    Mono<Void> bound(ServerWebExchange exchange, int headLength, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        long declared = request.getHeaders().getContentLength();
        if (declared <= 0 && !request.getHeaders().containsHeader(HttpHeaders.TRANSFER_ENCODING)) {
            keepIfSmall(exchange, headLength, new byte[0]);
            return chain.filter(exchange);
        }
        Limit limit = FILES.getOrDefault(request.getURI().getRawPath(), JSON);
        if (declared > limit.bytes()) {
            throw limit.refusal().raise();
        }
        if (!limit.equals(JSON)) {
            return chain.filter(withBody(exchange, counted(timed(request), limit)));
        }
        Supplier<Mono<Void>> serve = () -> whole(request).flatMap(bytes -> {
            keepIfSmall(exchange, headLength, bytes);
            return chain.filter(withBody(
                    exchange,
                    Mono.fromSupplier(
                                    () -> exchange.getResponse().bufferFactory().wrap(bytes))
                            .flux()));
        });
        Call call = Call.of(exchange);
        if (declared > 0 && declared <= SMALL_BYTES) {
            return serve.get();
        }
        if (call.caller() == null) {
            return strangersBodies.run(call, serve);
        }
        return call.buyerId() == null ? serve.get() : largeBodies.run(call, serve);
    }

    private static void keepIfSmall(ServerWebExchange exchange, int headLength, byte[] body) {
        if (headLength <= SMALL_HEAD && body.length <= SMALL_BYTES) {
            exchange.getAttributes().put(SMALL_BODY, body);
        }
    }

    private static Mono<byte[]> whole(ServerHttpRequest request) {
        return DataBufferUtils.join(timed(request), Inputs.MAX_JSON_BYTES)
                .onErrorMap(DataBufferLimitException.class, tooLarge -> LARGE_JSON.raise())
                .map(Bodies::toHeap)
                .defaultIfEmpty(new byte[0]);
    }

    private static Flux<DataBuffer> timed(ServerHttpRequest request) {
        return request.getBody().takeUntilOther(EventLoops.refuseAfter(request, TIME_TO_SEND, SLOW));
    }

    /** A copy on the heap cannot leak when the call is refused before anything reads it. */
    private static byte[] toHeap(DataBuffer pooled) {
        byte[] bytes = new byte[pooled.readableByteCount()];
        pooled.read(bytes);
        DataBufferUtils.release(pooled);
        return bytes;
    }

    private static Flux<DataBuffer> counted(Flux<DataBuffer> body, Limit limit) {
        var seen = new AtomicLong();
        return body.doOnNext(chunk -> {
            if (seen.addAndGet(chunk.readableByteCount()) > limit.bytes()) {
                DataBufferUtils.release(chunk);
                throw limit.refusal().raise();
            }
        });
    }

    private static ServerWebExchange withBody(ServerWebExchange exchange, Flux<DataBuffer> body) {
        return exchange.mutate()
                .request(new ServerHttpRequestDecorator(exchange.getRequest()) {
                    @Override
                    public Flux<DataBuffer> getBody() {
                        return body;
                    }
                })
                .build();
    }
}
