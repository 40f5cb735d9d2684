package dev.stockade.gateway.crowd;

import dev.stockade.support.servlet.IdempotencyKey;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

/** Calls this gateway as a buyer's browser would, so that a generated buyer runs all the code that a real one does. */
@Component
class OwnPort implements GeneratedBuyer.Shop, AutoCloseable {
    private static final int MAX_CONNECTIONS = 512;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final LoopResources loop = LoopResources.create("generated-buyers", 1, true);
    private final ConnectionProvider connections = ConnectionProvider.builder("generated-buyers")
            .maxConnections(MAX_CONNECTIONS)
            .maxIdleTime(Duration.ofSeconds(5))
            .evictInBackground(Duration.ofSeconds(5))
            .build();
    private final Supplier<HttpClient> http;

    OwnPort(Environment environment, ServerProperties server) {
        InetAddress bound = server.getAddress();
        InetAddress address = bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
        // The port is known only once the server has started.
        this.http = SingletonSupplier.of(() -> {
            var own =
                    new InetSocketAddress(address, environment.getRequiredProperty("local.server.port", Integer.class));
            return HttpClient.create(connections)
                    .runOn(loop)
                    .responseTimeout(PATIENCE)
                    .remoteAddress(() -> own);
        });
    }

    @Override
    public Mono<GeneratedBuyer.Reply> send(String token, String path, @Nullable String json) {
        return http.get()
                .request(json == null ? HttpMethod.GET : HttpMethod.POST)
                .uri(path)
                .send((request, out) -> {
                    request.header(HttpHeaders.AUTHORIZATION, "Bearer " + token);
                    if (json == null) {
                        return out;
                    }
                    // Each generated buyer orders once, so one key serves them all.
                    request.header(IdempotencyKey.HEADER, "generated")
                            .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
                    return out.sendString(Mono.just(json));
                })
                .responseSingle((response, body) -> body.asString()
                        .map(text -> new GeneratedBuyer.Reply(response.status().code(), text)))
                .single();
    }

    @Override
    public void close() {
        connections.dispose();
        loop.dispose();
    }
}
