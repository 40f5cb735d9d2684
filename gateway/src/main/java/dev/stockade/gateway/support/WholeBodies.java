package dev.stockade.gateway.support;

import java.nio.ByteBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;

/** Writes an answer that the gateway has whole. */
public final class WholeBodies {
    private WholeBodies() {}

    public static Mono<Void> write(byte[] json, ServerHttpResponse response) {
        return write(ByteBuffer.wrap(json), MediaType.APPLICATION_JSON_VALUE, response);
    }

    public static Mono<Void> write(ByteBuffer body, String type, ServerHttpResponse response) {
        response.getHeaders().set(HttpHeaders.CONTENT_TYPE, type);
        response.getHeaders().setContentLength(body.remaining());
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
