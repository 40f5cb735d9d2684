package dev.stockade.gateway.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.BatchedCall;
import dev.stockade.gateway.edge.ApiFilter;
import dev.stockade.gateway.edge.Bodies;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.ProblemAnswers;
import dev.stockade.gateway.support.EventLoops;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.gateway.support.WholeBodies;
import dev.stockade.support.RecentCheckouts;
import dev.stockade.support.RefusedException;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.servlet.IdempotencyKey;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Sends checkouts and payments to order-service in batches, since a hop of HTTP for each would cost more than all the
 * rest of an order. A request that is large or unusual takes its ordinary route, as does one that order-service hands back.
 */
@Component
class OrderBatches implements WebFilter, Ordered {
    private static final String CHECKOUT = "/api/orders";
    private static final Pattern PAYMENT =
            Pattern.compile("/api/admin/orders/([^/]+)/payment|/api/orders/([^/]+)/test-payment");
    private static final Pattern PLAIN_JSON =
            Pattern.compile("application/json(?:; ?charset=utf-8)?", Pattern.CASE_INSENSITIVE);

    private final Batcher<BatchedCall, BatchedCall.Answer> checkouts;
    private final Batcher<BatchedCall, BatchedCall.Answer> payments;
    private final RecentCheckouts recent;
    private final ProblemAnswers problems;

    OrderBatches(WebClient services, RecentCheckouts recent, ProblemAnswers problems, MeterRegistry meters) {
        this.checkouts = batcher("checkout", services, meters);
        this.payments = batcher("payment", services, meters);
        this.recent = recent;
        this.problems = problems;
    }

    private static Batcher<BatchedCall, BatchedCall.Answer> batcher(
            String kind, WebClient services, MeterRegistry meters) {
        String url = "http://order/internal/" + kind + "s";
        return new Batcher<>(
                kind, Batcher.Limits.GATEWAY, call -> List.of(), batch -> post(services, url, batch), meters);
    }

    private static List<BatchedCall.Answer> post(WebClient services, String url, List<BatchedCall> batch) {
        return List.of(requireNonNull(
                ServiceCalls.post(services, url, Trace.inHand(), batch, BatchedCall.Answer[].class, Routes.CHECKOUT)
                        .block()));
    }

    @Override
    public int getOrder() {
        return ApiFilter.ORDER + 3;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (!request.getMethod().equals(HttpMethod.POST)) {
            return chain.filter(exchange);
        }
        String path = request.getURI().getRawPath();
        if (path.equals(CHECKOUT)) {
            recent.note(Call.of(exchange).trace().traffic());
            return isPlainJson(request) ? send(checkouts, null, exchange, chain) : chain.filter(exchange);
        }
        Matcher payment = PAYMENT.matcher(path);
        // A test payment has no body.
        return payment.matches() && (payment.group(2) != null || isPlainJson(request))
                ? send(payments, requireNonNullElse(payment.group(1), payment.group(2)), exchange, chain)
                : chain.filter(exchange);
    }

    private Mono<Void> send(
            Batcher<BatchedCall, BatchedCall.Answer> batcher,
            @Nullable String orderId,
            ServerWebExchange exchange,
            WebFilterChain chain) {
        byte[] body = Bodies.ifSmall(exchange);
        ServerHttpRequest request = exchange.getRequest();
        if (body == null || request.getURI().getRawQuery() != null) {
            return chain.filter(exchange);
        }
        Call call = Call.of(exchange);
        var deadline = Deadline.in(Routes.CHECKOUT.minusMillis(ForwardedHeaders.TIME_TO_ANSWER_MILLIS));
        var batched = new BatchedCall(
                requireNonNull(call.caller()).actor(),
                call.buyerId(),
                call.passedSales(),
                orderId,
                request.getHeaders().getFirst(IdempotencyKey.HEADER),
                ByteBuffer.wrap(body),
                deadline.epochMillis(),
                call.trace());
        CompletableFuture<BatchedCall.Answer> answer;
        try {
            answer = batcher.enqueue(batched, deadline, call.trace());
        } catch (RefusedException busy) {
            return problems.answer(exchange, busy.refusal());
        }
        return EventLoops.await(request, answer, Routes.CHECKOUT)
                .flatMap(given -> given.json() == null
                        ? chain.filter(exchange)
                        : write(given.status(), given.json(), exchange.getResponse()));
    }

    private static Mono<Void> write(int status, ByteBuffer json, ServerHttpResponse response) {
        response.setRawStatusCode(status);
        if (status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
            response.getHeaders().set(HttpHeaders.RETRY_AFTER, "1");
        }
        return WholeBodies.write(
                json,
                status < 400 ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                response);
    }

    private static boolean isPlainJson(ServerHttpRequest request) {
        String type = request.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE);
        return type != null
                && (type.equals(MediaType.APPLICATION_JSON_VALUE)
                        || PLAIN_JSON.matcher(type).matches());
    }
}
