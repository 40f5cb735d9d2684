package dev.stockade.gateway.edge;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.gateway.identity.Callers;
import dev.stockade.gateway.identity.KeysAndBlocks;
import dev.stockade.web.Code;
import dev.stockade.web.Refusal;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Decides whether a call may go on: by its token, the key's scopes, blocks and rate limits. */
@Component
class Admission {

    private static final Refusal TOO_FAST =
            Code.RATE_LIMITED.because("Too many requests. Wait a second, then try again.");
    private static final Refusal NOT_A_BUYER = Code.FORBIDDEN.because("This call takes a buyer's token.");
    private static final Refusal NOT_THE_OPERATOR =
            Code.FORBIDDEN.because("This call takes the operator token or a key.");

    private final Callers callers;
    private final KeysAndBlocks keysAndBlocks;
    private final Proxies proxies;
    private final RateLimiter buyers = new RateLimiter();
    private final RateLimiter addresses = new RateLimiter();

    Admission(Callers callers, KeysAndBlocks keysAndBlocks, Proxies proxies) {
        this.callers = callers;
        this.keysAndBlocks = keysAndBlocks;
        this.proxies = proxies;
    }

    /** The call with its caller, or a refusal. */
    Mono<Call> admit(ServerWebExchange exchange, Call call, Area.Access access) {
        ServerHttpRequest request = exchange.getRequest();
        if (access == Area.Access.ANYONE) {
            return Mono.just(call);
        }
        if (access == Area.Access.ANYONE_AT_A_RATE) {
            return addresses.allows(proxies.client(request)) ? Mono.just(call) : Mono.error(TOO_FAST.raise());
        }
        Mono<Caller> identified = callers.identify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        return (access == Area.Access.BUYER ? keysAndBlocks.onceKnown(identified) : identified).map(caller -> {
            if (access == Area.Access.BUYER) {
                admitBuyer(caller);
            } else {
                admitOperator(caller, exchange);
            }
            return new Call(call.trace(), caller);
        });
    }

    private void admitBuyer(Caller caller) {
        if (!(caller instanceof Caller.SignedInBuyer buyer)) {
            throw NOT_A_BUYER.raise();
        }
        keysAndBlocks.requireNotBlocked(buyer.id());
        if (!buyers.allows(buyer.id())) {
            throw TOO_FAST.raise();
        }
    }

    private void admitOperator(Caller caller, ServerWebExchange exchange) {
        if (caller instanceof Caller.KeyHolder key) {
            Permissions.require(key, exchange.getRequest());
        } else if (!(caller instanceof Caller.Operator)) {
            throw NOT_THE_OPERATOR.raise();
        } else if (changesAccess(exchange.getRequest())) {
            // So that on this gateway a deletion or a block holds from the moment that it is answered.
            exchange.getResponse().beforeCommit(keysAndBlocks::catchUp);
        }
    }

    private static boolean changesAccess(ServerHttpRequest request) {
        String path = request.getURI().getRawPath();
        return !request.getMethod().equals(HttpMethod.GET)
                && (Area.isUnder(path, "/api/admin/keys") || Area.isUnder(path, "/api/admin/blocked-buyers"));
    }
}
