package dev.stockade.gateway.edge;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.web.Code;
import dev.stockade.web.InternalHeaders;
import dev.stockade.web.Refusal;
import dev.stockade.web.RefusedException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Every request enters here: it gets a trace id, and an API call gets no further without the right token. */
@Component
public class Door implements WebFilter, Ordered {

    public static final int ORDER = Ordered.HIGHEST_PRECEDENCE;

    private static final String PAGE_POLICY = "default-src 'self'; img-src 'self' https:; object-src 'none'; "
            + "base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

    /** Swagger UI's style sheet draws its icons from data: addresses. */
    private static final String API_PAGE_POLICY = PAGE_POLICY.replace("https:", "data:");

    private static final Refusal TOO_FAST =
            Code.RATE_LIMITED.because("Too many requests. Wait a second, then try again.");

    private final Tokens tokens;
    private final CallMetrics metrics;
    private final RateLimiter buyers = new RateLimiter();
    private final RateLimiter addresses = new RateLimiter();

    Door(Tokens tokens, CallMetrics metrics) {
        this.tokens = tokens;
        this.metrics = metrics;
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
        answer.set(InternalHeaders.TRACE_ID, call.traceId());
        answer.set("X-Content-Type-Options", "nosniff");
        if (area == null) {
            answer.set("Content-Security-Policy", Area.isUnder(path, "/api-docs") ? API_PAGE_POLICY : PAGE_POLICY);
            answer.set("Referrer-Policy", "no-referrer");
            return chain.filter(exchange);
        }
        answer.setCacheControl("no-store");
        metrics.time(exchange, area);
        try {
            Caller caller = admit(exchange.getRequest(), area.access());
            Area.requirePlain(path);
            new Call(call.traceId(), caller).keepIn(exchange);
            return Bodies.bound(exchange).flatMap(chain::filter);
        } catch (RefusedException refused) {
            return Mono.error(refused);
        }
    }

    /** The caller, where the area takes a token. */
    private @Nullable Caller admit(ServerHttpRequest request, Area.Access access) {
        if (access == Area.Access.ANYONE) {
            return null;
        }
        if (access == Area.Access.ANYONE_AT_A_RATE) {
            InetSocketAddress remote = request.getRemoteAddress();
            limit(addresses, remote == null ? "" : remote.getHostString());
            return null;
        }
        Caller caller = tokens.identify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        if (access == Area.Access.BUYER && caller instanceof Caller.SignedInBuyer buyer) {
            limit(buyers, buyer.id());
            return buyer;
        }
        if (access == Area.Access.OPERATOR && caller instanceof Caller.Operator) {
            return caller;
        }
        String wanted = access == Area.Access.BUYER ? "a buyer's token" : "the operator token";
        throw Code.FORBIDDEN.because("This call takes " + wanted + ".").raise();
    }

    private static void limit(RateLimiter limiter, String who) {
        if (!limiter.allows(who)) {
            throw TOO_FAST.raise();
        }
    }
}
