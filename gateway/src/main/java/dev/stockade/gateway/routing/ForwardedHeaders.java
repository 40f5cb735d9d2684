package dev.stockade.gateway.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.springframework.cloud.gateway.support.RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR;

import dev.stockade.gateway.edge.Call;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Secret;
import dev.stockade.support.ShopClock;
import dev.stockade.support.servlet.IdempotencyKey;
import java.net.URLEncoder;
import java.util.List;
import org.springframework.cloud.gateway.filter.headers.HttpHeadersFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/** A service gets only the headers named here, so no caller can pose as a buyer or as the gateway. */
@Component
class ForwardedHeaders implements HttpHeadersFilter, Ordered {

    private static final List<String> FROM_CALLER = List.of(
            HttpHeaders.CONTENT_TYPE,
            HttpHeaders.CONTENT_LENGTH,
            HttpHeaders.ACCEPT,
            HttpHeaders.ACCEPT_LANGUAGE,
            HttpHeaders.IF_MATCH,
            "Stripe-Signature",
            IdempotencyKey.HEADER);
    /** Lets a service's own "no answer in time" arrive before the gateway gives up on the instance. */
    static final long TIME_TO_ANSWER_MILLIS = 250;

    private final Secret credential;

    ForwardedHeaders(ProcessSettings settings) {
        this.credential = settings.internalToken();
    }

    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public HttpHeaders filter(HttpHeaders received, ServerWebExchange exchange) {
        var forwarded = new HttpHeaders();
        for (String name : FROM_CALLER) {
            List<String> values = received.get(name);
            if (values != null) {
                forwarded.put(name, values);
            }
        }
        Call call = Call.of(exchange);
        Route route = exchange.getRequiredAttribute(GATEWAY_ROUTE_ATTR);
        long timeout = (long) requireNonNull(route.getMetadata().get(RESPONSE_TIMEOUT_ATTR));
        forwarded.set(InternalHeaders.CREDENTIAL, credential.reveal());
        call.trace().writeTo(forwarded::set);
        forwarded.set(InternalHeaders.DEADLINE, Long.toString(ShopClock.millis() + timeout - TIME_TO_ANSWER_MILLIS));
        if (call.caller() != null) {
            forwarded.set(InternalHeaders.ACTOR, call.caller().actor());
        }
        if (call.buyerId() != null) {
            forwarded.set(InternalHeaders.BUYER, URLEncoder.encode(call.buyerId(), UTF_8));
        }
        if (!call.passedSales().isEmpty()) {
            forwarded.set(InternalHeaders.PASSED_SALES, String.join(",", call.passedSales()));
        }
        return forwarded;
    }
}
