package dev.stockade.gateway.edge;

import dev.stockade.web.Code;
import dev.stockade.web.Refusal;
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
public class Door implements WebFilter, Ordered {

    public static final int ORDER = Ordered.HIGHEST_PRECEDENCE;

    static final String TRACE_ID = "Stockade-Trace-Id";

    private static final String PAGE_POLICY = "default-src 'self'; img-src 'self' https:; object-src 'none'; "
            + "base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

    /** Swagger UI's style sheet draws its icons from data: addresses. */
    private static final String API_PAGE_POLICY = PAGE_POLICY.replace("https:", "data:");

    /** The HTTP server's own limits are higher, because it refuses with no problem answer. */
    private static final int MAX_HEAD_LENGTH = 16 * 1024;

    private static final Refusal LARGE_HEAD =
            Code.TOO_LARGE.because("A request's address and headers are at most 16 KiB together.");

    private final Admission admission;
    private final CrossOrigin crossOrigin;
    private final CallMetrics metrics;
    private final Connections connections;
    private final ProblemAnswers problems;
    private final Bodies bodies = new Bodies();
    private final Backlog.OnEachLoop checkouts = new Backlog.OnEachLoop();
    private final Backlog.OnEachLoop browsing = new Backlog.OnEachLoop();

    Door(
            Admission admission,
            CrossOrigin crossOrigin,
            CallMetrics metrics,
            Connections connections,
            ProblemAnswers problems) {
        this.admission = admission;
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
        Area area = Area.of(path);
        HttpHeaders answer = exchange.getResponse().getHeaders();
        answer.set(TRACE_ID, call.traceId());
        answer.set("X-Content-Type-Options", "nosniff");
        if (connections.areScarce()) {
            answer.setConnection("close");
        }
        if (area == null) {
            answer.set("Content-Security-Policy", Area.isUnder(path, "/api-docs") ? API_PAGE_POLICY : PAGE_POLICY);
            answer.set("Referrer-Policy", "no-referrer");
            // Spring decodes a path and drops ";..." to find its handler, so "/api/%61dmin" would be served as a page.
            boolean disguised = path.indexOf('%') >= 0 || path.indexOf(';') >= 0;
            return disguised ? Mono.error(Refusal.NOT_FOUND.raise()) : chain.filter(exchange);
        }
        answer.setCacheControl("no-store");
        metrics.time(exchange, area);
        crossOrigin.permit(exchange, area);
        if (CorsUtils.isPreFlightRequest(exchange.getRequest())) {
            return crossOrigin.answerPreflight(exchange, area);
        }

        if (headLength(exchange.getRequest()) > MAX_HEAD_LENGTH) {
            return Mono.error(LARGE_HEAD.raise());
        }
        return admission.admit(exchange, call, area.access()).flatMap(admitted -> {
            // After admission, so that calls with no token or over their rate cost no other buyer a place.
            if (!hasTimeFor(exchange.getRequest(), area)) {
                return problems.answer(exchange, Refusal.BUSY);
            }
            Area.requirePlain(path);
            admitted.keepIn(exchange);
            // No public call takes a body, so a stranger's is never kept.
            return admitted.caller() == null ? chain.filter(exchange) : bodies.bound(exchange, chain);
        });
    }

    /** Payments and the stop button are the operator's, and are not held back; nor is what is answered from memory. */
    private boolean hasTimeFor(ServerHttpRequest request, Area area) {
        if (request.getMethod().equals(HttpMethod.POST) && (area == Area.ORDERS || area == Area.WAITING_ROOM)) {
            return checkouts.hasTimeFor(request);
        }
        return (area != Area.ORDERS && area != Area.CART) || browsing.hasTimeFor(request);
    }

    private static int headLength(ServerHttpRequest request) {
        int[] length = {request.getURI().toString().length()};
        request.getHeaders()
                .forEach((name, values) -> values.forEach(value -> length[0] += name.length() + value.length()));
        return length[0];
    }
}
