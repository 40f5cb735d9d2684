package dev.stockade.gateway.edge;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.ErrorCode;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Lets pages on listed origins call the buyers' API. Spring's CORS filter would refuse the shop's own pages behind a
 * proxy that ends TLS, where their origin looks foreign; here an unlisted origin just gets no permission.
 */
@Component
class CrossOrigin {

    private static final String SETTING = "stockade.cors-origins";
    private static final Pattern ORIGIN = Pattern.compile("https?://(?:[a-z0-9.-]+|\\[[0-9a-f:]+])(?::[0-9]{1,5})?");
    private static final int PREFLIGHT_SECONDS = 7200;

    private final Set<String> origins;

    CrossOrigin(Settings settings) {
        this.origins = settings.corsOrigins().stream()
                .map(CrossOrigin::asBrowsersSendIt)
                .collect(toUnmodifiableSet());
    }

    /** Marks the answer as readable by the calling page, if it may be. */
    void permit(ServerWebExchange exchange, ApiSection section) {
        if (isAllowed(exchange, section)) {
            HttpHeaders answer = exchange.getResponse().getHeaders();
            answer.setAccessControlAllowOrigin(
                    exchange.getRequest().getHeaders().getOrigin());
            answer.set(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After, " + ApiFilter.TRACE_ID);
            answer.set(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        }
    }

    Mono<Void> answerPreflight(ServerWebExchange exchange, ApiSection section) {
        if (!isAllowed(exchange, section)) {
            return Mono.error(ErrorCode.FORBIDDEN.raise(
                    "Pages on other origins may call only the buyers' API, from STOCKADE_CORS_ORIGINS."));
        }
        HttpHeaders answer = exchange.getResponse().getHeaders();
        answer.set(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE");
        answer.set(
                HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS,
                "Authorization, Content-Type, Idempotency-Key, Stockade-Pass, traceparent, tracestate");
        answer.setAccessControlMaxAge(PREFLIGHT_SECONDS);
        exchange.getResponse().setStatusCode(HttpStatus.NO_CONTENT);
        return exchange.getResponse().setComplete();
    }

    private boolean isAllowed(ServerWebExchange exchange, ApiSection section) {
        String origin = exchange.getRequest().getHeaders().getOrigin();
        return origin != null && section != ApiSection.ADMIN && origins.contains(origin);
    }

    private static String asBrowsersSendIt(String written) {
        String origin = written.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
        if (!ORIGIN.matcher(origin).matches()) {
            throw new BadSettingException(
                    SETTING, "origins with no path or wildcard, like https://www.shop.example, and not " + written);
        }
        return origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", "");
    }
}
