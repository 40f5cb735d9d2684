package dev.stockade.gateway.support;

import dev.stockade.support.Refusal;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/** Waits on the event loop of a request's own connection, which costs no lock and no second change of thread. */
public final class EventLoops {
    private EventLoops() {}

    public static EventLoop of(ServerHttpRequest request) {
        Connection connection = ServerHttpRequestDecorator.getNativeRequest(request);
        return connection.channel().eventLoop();
    }

    /** Refuses with UNAVAILABLE when the patience runs out. */
    public static <T> Mono<T> await(ServerHttpRequest request, CompletableFuture<T> result, Duration patience) {
        EventLoop loop = of(request);
        return Mono.create(sink -> {
            var timeout = loop.schedule(
                    () -> result.completeExceptionally(Refusal.UNAVAILABLE.raise()),
                    patience.toMillis(),
                    TimeUnit.MILLISECONDS);
            var unused = result.whenCompleteAsync(
                    (value, failure) -> {
                        timeout.cancel(false);
                        if (failure == null) {
                            sink.success(value);
                        } else {
                            sink.error(failure);
                        }
                    },
                    loop);
        });
    }

    /** Fails with {@code refusal} after this long, unless it is cancelled first. */
    public static Mono<Void> refuseAfter(ServerHttpRequest request, Duration time, Refusal refusal) {
        return Mono.create(sink -> {
            var timer = of(request).schedule(() -> sink.error(refusal.raise()), time.toMillis(), TimeUnit.MILLISECONDS);
            sink.onCancel(() -> timer.cancel(false));
        });
    }
}
