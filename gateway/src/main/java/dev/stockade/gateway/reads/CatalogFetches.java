package dev.stockade.gateway.reads;

import static java.util.Objects.requireNonNull;

import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Asks inventory-service what the cache does not know. Anyone can make up questions without end, so only a few are
 * asked at a time, and those about single products go together in one call.
 */
@Component
class CatalogFetches implements AutoCloseable {

    private static final int AT_ONCE = 3;
    private static final int MAX_WAITING = 2048;

    /** At their largest, this many products are 1 MiB. */
    private static final int PRODUCTS_PER_CALL = 128;

    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final WebClient services;
    private final ShopLinks links;
    private final JsonMapper json;
    private final Batcher<Question.Product, Answer> products;
    private final ThreadPoolExecutor others = new ThreadPoolExecutor(
            AT_ONCE,
            AT_ONCE,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new CustomizableThreadFactory("catalog-fetch-"));

    CatalogFetches(WebClient services, ShopLinks links, JsonMapper json, MeterRegistry meters) {
        this.services = services;
        this.links = links;
        this.json = json;
        this.products = new Batcher<>(
                "product",
                new Batcher.Limits(MAX_WAITING, PRODUCTS_PER_CALL, PRODUCTS_PER_CALL, 1),
                product -> List.of(),
                this::lookUp,
                meters);
    }

    CompletableFuture<Answer> fetch(Question question, Trace trace) {
        var deadline = Deadline.in(PATIENCE);
        try {
            var answer = question instanceof Question.Product product
                    ? products.enqueue(product, deadline, trace)
                    : CompletableFuture.supplyAsync(() -> get((Question.Other) question, deadline, trace), others);
            return answer.orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    // A failure is an answer that is stale at once. The cache would log each failed future.
                    .exceptionally(failure ->
                            new Answer.Refused(ProblemAnswers.refusalFor(failure, trace.id()), System.nanoTime()));
        } catch (RejectedExecutionException full) {
            throw Refusal.BUSY.raise();
        }
    }

    /** An answer's life counts from the question, so that a slow one is not served for longer. */
    private static long staleAt(Duration life) {
        return System.nanoTime() + life.toNanos();
    }

    private List<Answer> lookUp(List<Question.Product> asked) {
        long staleAt = staleAt(Question.PRODUCT_LIFE);
        var keys = asked.stream().map(Question.Product::key).toList();
        var found = requireNonNull(ServiceCalls.post(
                                services,
                                "http://inventory/internal/product-lookups",
                                Trace.inHand(),
                                keys,
                                JsonNode.class)
                        .block(PATIENCE))
                .valueStream()
                .collect(Collectors.toMap(
                        product -> Inputs.keyOf(product.get("sku").asString()), json::writeValueAsBytes));
        return keys.stream()
                .<Answer>map(key -> found.containsKey(key)
                        ? new Answer.Found(ByteBuffer.wrap(found.get(key)), staleAt)
                        : new Answer.Refused(Refusal.unknownProduct(key), staleAt))
                .toList();
    }

    private Answer get(Question.Other question, Deadline deadline, Trace trace) {
        if (deadline.millisLeft() <= 0) {
            throw Refusal.UNAVAILABLE.raise();
        }
        long staleAt = staleAt(question.life());
        var answer = requireNonNull(services.get()
                .uri(URI.create("http://inventory" + question.target()))
                .headers(headers -> trace.writeTo(headers::set))
                .exchangeToMono(response -> response.toEntity(byte[].class))
                .block(PATIENCE));
        byte[] body = requireNonNull(answer.getBody());
        if (answer.getStatusCode().isError()) {
            return new Answer.Refused(json.readValue(body, Refusal.class), staleAt);
        }
        return new Answer.Found(
                ByteBuffer.wrap(question.target().equals("/api/shop") ? links.addTo(body) : body), staleAt);
    }

    @Override
    public void close() {

        others.shutdownNow();
    }
}
