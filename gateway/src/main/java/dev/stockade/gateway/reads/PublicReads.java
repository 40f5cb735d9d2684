package dev.stockade.gateway.reads;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.stockade.gateway.edge.ApiFilter;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.gateway.support.JsonAnswers;
import java.time.Duration;
import org.springframework.core.Ordered;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Answers the crowd's reads from memory. However many ask, inventory-service is asked once in each answer's life. */
@Component
class PublicReads implements WebFilter, Ordered {

    private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;
    private static final int BYTES_PER_ENTRY = 512;

    private final CatalogFetches fetches;
    private final ProblemAnswers problems;
    private final AsyncCache<Question, Answer> answers = Caffeine.newBuilder()
            .maximumWeight(MAX_KEPT_BYTES)
            .weigher((Question question, Answer answer) -> BYTES_PER_ENTRY
                    + (answer instanceof Answer.Found found ? found.json().capacity() : 0))
            .expireAfter(Expiry.writing((Question question, Answer answer) ->
                    Duration.ofNanos(Math.max(0, answer.staleAt() - System.nanoTime()))))
            .executor(Runnable::run)
            .buildAsync();

    PublicReads(CatalogFetches fetches, ProblemAnswers problems) {
        this.fetches = fetches;
        this.problems = problems;
    }

    @Override
    public int getOrder() {
        return ApiFilter.ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (request.getMethod().equals(HttpMethod.GET)) {
            return Question.of(request)
                    .map(question -> answer(question, exchange))
                    .orElseGet(() -> chain.filter(exchange));
        }
        if (isCatalogEdit(request.getURI().getRawPath())) {
            // So that an operator who has edited sees the edit.
            exchange.getResponse().beforeCommit(() -> Mono.fromRunnable(answers.synchronous()::invalidateAll));
        }
        return chain.filter(exchange);
    }

    private static boolean isCatalogEdit(String path) {
        return path.startsWith("/api/admin/product") || path.startsWith("/api/admin/sales");
    }

    private Mono<Void> answer(Question question, ServerWebExchange exchange) {
        var answer = answers.get(
                question,
                (key, executor) -> fetches.fetch(key, Call.of(exchange).trace()));
        // One caller who leaves must not cancel the fetch that others wait for.
        return Mono.fromFuture(answer, true)
                .flatMap(known -> known instanceof Answer.Refused refused
                        ? problems.answer(exchange, refused.refusal())
                        : JsonAnswers.write(((Answer.Found) known).json().array(), exchange.getResponse()));
    }
}
