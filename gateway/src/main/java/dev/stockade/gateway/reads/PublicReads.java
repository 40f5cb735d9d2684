package dev.stockade.gateway.reads;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.stockade.gateway.edge.Area;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.Door;
import dev.stockade.gateway.pages.ShopLinks;
import dev.stockade.web.InternalHeaders;
import dev.stockade.web.Refusal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.springframework.core.Ordered;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Answers the crowd's reads from memory. However many ask, inventory-service is asked once in each answer's life. */
@Component
class PublicReads implements WebFilter, Ordered {

    private record Answer(HttpStatusCode status, MediaType type, ByteBuffer body, long staleAt) {}

    private static final Duration PRODUCT_LIFE = Duration.ofSeconds(1);
    /** A sale opens on the second, and the shop's answer tells the time. */
    private static final Duration CLOCK_LIFE = Duration.ofMillis(100);

    private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;
    private static final int BYTES_PER_ENTRY = 256;
    private static final int MAX_FETCHES = 256;

    private final WebClient services;
    private final ShopLinks links;
    private final Semaphore fetches = new Semaphore(MAX_FETCHES);
    private final AsyncCache<String, Answer> answers = Caffeine.newBuilder()
            .maximumWeight(MAX_KEPT_BYTES)
            .weigher((String target, Answer answer) ->
                    BYTES_PER_ENTRY + target.length() + answer.body().capacity())
            .expireAfter(Expiry.writing((String target, Answer answer) ->
                    Duration.ofNanos(Math.max(0, answer.staleAt() - System.nanoTime()))))
            .executor(Runnable::run)
            .buildAsync();

    PublicReads(WebClient services, ShopLinks links) {
        this.services = services;
        this.links = links;
    }

    @Override
    public int getOrder() {
        return Door.ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        URI uri = exchange.getRequest().getURI();
        Area area = Area.of(uri.getRawPath());
        boolean isRead = exchange.getRequest().getMethod().equals(HttpMethod.GET);
        if (isRead && (area == Area.PRODUCTS || area == Area.SALES || area == Area.SHOP)) {
            return answer(exchange, uri, area == Area.PRODUCTS ? PRODUCT_LIFE : CLOCK_LIFE);
        }
        if (!isRead && isCatalogEdit(uri.getRawPath())) {
            // So that an operator who has edited sees the edit.
            exchange.getResponse().beforeCommit(() -> Mono.fromRunnable(answers.synchronous()::invalidateAll));
        }
        return chain.filter(exchange);
    }

    private static boolean isCatalogEdit(String path) {
        return path.startsWith("/api/admin/product") || path.startsWith("/api/admin/sales");
    }

    private Mono<Void> answer(ServerWebExchange exchange, URI uri, Duration life) {
        String target = uri.getRawQuery() == null ? uri.getRawPath() : uri.getRawPath() + "?" + uri.getRawQuery();
        var answer = answers.get(
                target, (key, executor) -> fetch(key, life, Call.of(exchange).traceId()));
        // One caller who leaves must not cancel the fetch that others wait for.
        return Mono.fromFuture(answer, true).flatMap(found -> write(found, exchange.getResponse()));
    }

    /** An answer's life counts from the question, so that a slow one is not served for longer. */
    private CompletableFuture<Answer> fetch(String target, Duration life, String traceId) {
        long staleAt = System.nanoTime() + life.toNanos();
        URI address = URI.create("http://inventory" + target);
        if (!fetches.tryAcquire()) {
            throw Refusal.BUSY.raise();
        }
        return services.get()
                .uri(address)
                .header(InternalHeaders.TRACE_ID, traceId)
                .exchangeToMono(response -> response.toEntity(byte[].class))
                .map(entity -> new Answer(
                        entity.getStatusCode(),
                        requireNonNull(entity.getHeaders().getContentType()),
                        ByteBuffer.wrap(bodyOf(entity, address)),
                        staleAt))
                .doFinally(signal -> fetches.release())
                .toFuture();
    }

    private byte[] bodyOf(ResponseEntity<byte[]> answer, URI address) {
        byte[] body = requireNonNull(answer.getBody());
        return Area.of(address.getRawPath()) == Area.SHOP
                        && answer.getStatusCode().is2xxSuccessful()
                ? links.addTo(body)
                : body;
    }

    private static Mono<Void> write(Answer answer, ServerHttpResponse response) {
        if (answer.status().isSameCodeAs(HttpStatus.SERVICE_UNAVAILABLE)) {
            return Mono.error(Refusal.UNAVAILABLE.raise());
        }
        response.setStatusCode(answer.status());
        response.getHeaders().setContentType(answer.type());
        response.getHeaders().setContentLength(answer.body().capacity());
        return response.writeWith(
                Mono.just(response.bufferFactory().wrap(answer.body().array())));
    }
}
