package dev.stockade.gateway.reads;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.stockade.gateway.edge.ApiFilter;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.gateway.support.WholeBodies;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Serves uploaded pictures from memory. What an address shows never changes, so a browser may keep it for ever. */
@Component
class PictureReads implements WebFilter, Ordered {
    private static final Pattern ADDRESS = Pattern.compile("/pictures/([0-9a-f]{32})(?:-(400|800))?\\.(jpg|png)");
    private static final String LARGEST = "1600";
    private static final int MAX_KEPT_BYTES = 64 * 1024 * 1024;

    /** Only so that a picture which has been removed stops being served. */
    private static final Duration LIFE = Duration.ofHours(1);

    private final CatalogFetches fetches;
    private final ProblemAnswers problems;
    private final AsyncCache<Question, Answer> answers = Answer.cacheOf(MAX_KEPT_BYTES);

    PictureReads(CatalogFetches fetches, ProblemAnswers problems) {
        this.fetches = fetches;
        this.problems = problems;
    }

    @Override
    public int getOrder() {
        return ApiFilter.ORDER + 2;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        boolean reads = request.getMethod().equals(HttpMethod.GET)
                || request.getMethod().equals(HttpMethod.HEAD);
        Matcher address = reads ? ADDRESS.matcher(request.getURI().getRawPath()) : null;
        if (address == null || !address.matches()) {
            return chain.filter(exchange);
        }
        String target = "/internal/pictures/" + address.group(1) + "/" + address.group(3) + "/"
                + requireNonNullElse(address.group(2), LARGEST);
        var answer = answers.get(
                new Question.Other(target, Question.PRODUCT_LIFE),
                (key, executor) -> fetches.fetch(key, Call.of(exchange).trace()).thenApply(PictureReads::toKeep));
        String type = address.group(3).equals("png") ? MediaType.IMAGE_PNG_VALUE : MediaType.IMAGE_JPEG_VALUE;
        return Mono.fromFuture(answer, true).flatMap(known -> {
            if (known instanceof Answer.Refused refused) {
                return problems.answer(exchange, refused.refusal());
            }
            exchange.getResponse().getHeaders().setCacheControl("public, max-age=31536000, immutable");
            return WholeBodies.write(((Answer.Found) known).body().duplicate(), type, exchange.getResponse());
        });
    }

    /** Off the heap, from where every socket sends the one copy. Netty would copy a heap buffer for each slow phone. */
    private static Answer toKeep(Answer answer) {
        return answer instanceof Answer.Found found
                ? new Answer.Found(
                        ByteBuffer.allocateDirect(found.body().remaining())
                                .put(found.body())
                                .flip(),
                        System.nanoTime() + LIFE.toNanos())
                : answer;
    }
}
