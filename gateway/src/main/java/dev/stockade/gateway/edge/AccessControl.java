package dev.stockade.gateway.edge;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.gateway.identity.Callers;
import dev.stockade.gateway.identity.KeysAndBlocks;
import dev.stockade.gateway.identity.Passes;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Decides whether a call may go on: by its token, the scopes of its key or role, blocks and rate limits. */
@Component
class AccessControl {

    private static final Refusal TOO_FAST =
            ErrorCode.RATE_LIMITED.because("Too many requests. Wait a second, then try again.");
    private static final Refusal NOT_A_BUYER = ErrorCode.FORBIDDEN.because("This call takes a buyer's token.");
    private static final Refusal NOT_THE_OPERATOR =
            ErrorCode.FORBIDDEN.because("This call takes the operator token, a key or a staff token.");

    private final Callers callers;
    private final KeysAndBlocks keysAndBlocks;
    private final Proxies proxies;
    private final Passes passes;
    private final RateLimiter buyers = new RateLimiter();
    private final RateLimiter addresses = new RateLimiter();

    AccessControl(Callers callers, KeysAndBlocks keysAndBlocks, Proxies proxies, Passes passes) {
        this.callers = callers;
        this.keysAndBlocks = keysAndBlocks;
        this.proxies = proxies;
        this.passes = passes;
    }

    /** The call with its caller, or a refusal. */
    Mono<Call> admit(ServerWebExchange exchange, Call call, ApiSection.Access access) {
        ServerHttpRequest request = exchange.getRequest();
        if (access == ApiSection.Access.ANYONE) {
            return Mono.just(call);
        }
        if (access == ApiSection.Access.ANYONE_AT_A_RATE) {
            return addresses.allows(proxies.client(request)) ? Mono.just(call) : Mono.error(TOO_FAST.raise());
        }
        Mono<Caller> identified = callers.identify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        return (access == ApiSection.Access.BUYER ? keysAndBlocks.onceKnown(identified) : identified).map(caller -> {
            if (access == ApiSection.Access.BUYER) {
                var buyer = admitBuyer(caller);
                return new Call(
                        call.trace().as(buyer.traffic()), caller, passes.salesPassed(request.getHeaders(), buyer.id()));
            }
            admitOperator(caller, exchange);
            return new Call(call.trace(), caller, List.of());
        });
    }

    private Caller.SignedInBuyer admitBuyer(Caller caller) {
        if (!(caller instanceof Caller.SignedInBuyer buyer)) {
            throw NOT_A_BUYER.raise();
        }
        keysAndBlocks.requireNotBlocked(buyer.id());
        if (!buyers.allows(buyer.id())) {
            throw TOO_FAST.raise();
        }
        return buyer;
    }

    private void admitOperator(Caller caller, ServerWebExchange exchange) {
        if (caller instanceof Caller.KeyHolder key) {
            Permissions.require(key, exchange.getRequest());
        } else if (caller instanceof Caller.Staff person) {
            Permissions.require(person, exchange.getRequest());
        } else if (!(caller instanceof Caller.Operator)) {
            throw NOT_THE_OPERATOR.raise();
        }
        if (changesAccess(exchange.getRequest())) {
            // So that on this gateway a deletion or a block holds from the moment that it is answered.
            exchange.getResponse().beforeCommit(keysAndBlocks::catchUp);
        }
    }

    private static boolean changesAccess(ServerHttpRequest request) {
        String path = request.getURI().getRawPath();
        return !request.getMethod().equals(HttpMethod.GET)
                && Stream.of("keys", "staff", "blocked-buyers", "bulk-actions")
                        .anyMatch(part -> ApiSection.isUnder(path, "/api/admin/" + part));
    }
}
