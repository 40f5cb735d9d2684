package dev.stockade.gateway.edge;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Every request enters here: it gets a trace id, and an API call gets no further without the right token. */
@Component
public class ApiFilter implements WebFilter, Ordered {

    public static final int ORDER = Ordered.HIGHEST_PRECEDENCE;

    static final String TRACE_ID = "Stockade-Trace-Id";

    private static final String PAGE_POLICY = "default-src 'self'; img-src 'self' https:; object-src 'none'; "
            + "base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

    /** Swagger UI's style sheet draws its icons from data: addresses. */
    private static final String API_PAGE_POLICY = PAGE_POLICY.replace("https:", "data:");

    /** The HTTP server's own limits are higher, because it refuses with no problem answer. */
    private static final int MAX_HEAD_LENGTH = 16 * 1024;

    private static final Refusal LARGE_HEAD =
            ErrorCode.TOO_LARGE.because("A request's address and headers are at most 16 KiB together.");

    private final AccessControl access;
    private final CrossOrigin crossOrigin;
    private final CallMetrics metrics;
    private final Connections connections;
    private final ProblemAnswers problems;
    private final Bodies bodies = new Bodies();

    private final LoadShedder.OnEachLoop shedders = new LoadShedder.OnEachLoop();

    ApiFilter(
            AccessControl access,
            CrossOrigin crossOrigin,
            CallMetrics metrics,
            Connections connections,
            ProblemAnswers problems) {
        this.access = access;
        this.crossOrigin = crossOrigin;
        this.metrics = metrics;
        this.connections = connections;
        this.problems = problems;
    }

    @Override
    public int getOrder() {
        return ORDER;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        Call call = Call.begin(exchange);
        String path = exchange.getRequest().getURI().getRawPath();
        ApiSection section = ApiSection.of(path);
        HttpHeaders answer = exchange.getResponse().getHeaders();
        answer.set(TRACE_ID, call.traceId());
        answer.set("X-Content-Type-Options", "nosniff");
        if (connections.areScarce()) {
            answer.setConnection("close");
        }
        if (section == null) {
            answer.set(
                    "Content-Security-Policy", ApiSection.isUnder(path, "/api-docs") ? API_PAGE_POLICY : PAGE_POLICY);
            answer.set("Referrer-Policy", "no-referrer");
            // Spring decodes a path and drops ";..." to find its handler, so "/api/%61dmin" would be served as a page.
            boolean disguised = path.indexOf('%') >= 0 || path.indexOf(';') >= 0;
            return disguised ? Mono.error(Refusal.NOT_FOUND.raise()) : chain.filter(exchange);
        }
        answer.setCacheControl("no-store");
        metrics.time(exchange, section);
        crossOrigin.permit(exchange, section);
        if (CorsUtils.isPreFlightRequest(exchange.getRequest())) {
            return crossOrigin.answerPreflight(exchange, section);
        }

        int headLength = headLength(exchange.getRequest());
        if (headLength > MAX_HEAD_LENGTH) {
            return Mono.error(LARGE_HEAD.raise());
        }
        return access.admit(exchange, call, section.access()).flatMap(admitted -> {
            admitted.keepIn(exchange);
            // After admission, so that calls with no token or over their rate cost no other buyer a place.
            if (!hasTimeFor(exchange.getRequest(), section)) {
                return problems.answer(exchange, Refusal.BUSY);
            }
            ApiSection.requirePlain(path);
            return section.takesBodies() ? bodies.bound(exchange, headLength, chain) : chain.filter(exchange);
        });
    }

    /**
     * Payments and the stop button are the operator's, and are not held back. Nor is what is answered from memory or joins
     * a batch: here that costs little more than a refusal, and a batcher's queue has its own bound.
     */
    private boolean hasTimeFor(ServerHttpRequest request, ApiSection section) {
        boolean routed = section == ApiSection.CART
                || section == ApiSection.SALE_ENTRY
                || (section == ApiSection.ORDERS
                        && (!request.getMethod().equals(HttpMethod.POST)
                                || request.getURI().getRawPath().endsWith("/cancel")));
        return !routed || shedders.hasTimeFor(request);
    }

    private static int headLength(ServerHttpRequest request) {
        int[] length = {request.getURI().toString().length()};
        request.getHeaders()
                .forEach((name, values) -> values.forEach(value -> length[0] += name.length() + value.length()));
        return length[0];
    }
}
