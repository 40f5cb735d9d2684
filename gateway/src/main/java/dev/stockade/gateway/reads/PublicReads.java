package dev.stockade.gateway.reads;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.stockade.gateway.edge.ApiFilter;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.gateway.support.WholeBodies;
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
public class PublicReads implements WebFilter, Ordered {

    private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;

    private final CatalogFetches fetches;
    private final ShopLinks links;
    private final ProblemAnswers problems;
    private final AsyncCache<Question, Answer> answers = Answer.cacheOf(MAX_KEPT_BYTES);

    PublicReads(CatalogFetches fetches, ShopLinks links, ProblemAnswers problems) {
        this.links = links;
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
        } else if (request.getURI().getRawPath().startsWith("/api/admin/shipping-zones")) {
            exchange.getResponse()
                    .beforeCommit(() -> links.catchUp().then(Mono.fromRunnable(answers.synchronous()::invalidateAll)));
        }
        return chain.filter(exchange);
    }

    private static boolean isCatalogEdit(String path) {
        return path.startsWith("/api/admin/product")
                || path.startsWith("/api/admin/sales")
                || path.startsWith("/api/admin/listings")
                || path.startsWith("/api/admin/shop");
    }

    /** The JSON at a path of inventory-service, as old as a product may be. Empty if it was refused or not answered. */
    public Mono<byte[]> read(String path, ServerWebExchange exchange) {
        return ask(new Question.Other(path, Question.PRODUCT_LIFE), exchange)
                .ofType(Answer.Found.class)
                .map(found -> found.body().array());
    }

    /** Refuses as a read of the sale would. */
    public Mono<Void> requireSale(String key, ServerWebExchange exchange) {
        return ask(new Question.Other("/api/sales/" + key, Question.PRODUCT_LIFE), exchange)
                .ofType(Answer.Refused.class)
                .flatMap(refused -> Mono.error(refused.refusal().raise()));
    }

    private Mono<Void> answer(Question question, ServerWebExchange exchange) {
        return ask(question, exchange)
                .flatMap(known -> known instanceof Answer.Refused refused
                        ? problems.answer(exchange, refused.refusal())
                        : WholeBodies.write(((Answer.Found) known).body().array(), exchange.getResponse()));
    }

    private Mono<Answer> ask(Question question, ServerWebExchange exchange) {
        var answer = answers.get(
                question,
                (key, executor) -> fetches.fetch(key, Call.of(exchange).trace()));
        // One caller who leaves must not cancel the fetch that others wait for.
        return Mono.fromFuture(answer, true);
    }
}
