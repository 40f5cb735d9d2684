package dev.stockade.gateway.openid;

import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.Proxies;
import dev.stockade.gateway.identity.KeysAndBlocks;
import dev.stockade.gateway.identity.StaffTokens;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.RefusedException;
import dev.stockade.support.Trace;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpCookie;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The browser's side of a sign-in. It ends on the storefront or, for staff, in the console, with one of Stockade's own tokens. */
record SignInFlow(
        CodeExchange exchange, Tokens tokens, StaffTokens staffTokens, KeysAndBlocks blocks, Proxies proxies) {

    static final String START = "/sign-in";
    static final String CALLBACK = "/sign-in/callback";

    private static final Logger log = LoggerFactory.getLogger(SignInFlow.class);
    /** Long enough to make an account and confirm its e-mail address. */
    private static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(30);

    Mono<ServerResponse> start(ServerRequest request) {
        String origin = proxies.publicOrigin(request.exchange().getRequest());
        var attempt =
                Attempt.begin(cookie(request, origin), parameter(request, "for").equals("staff"));
        var cookie = ResponseCookie.from(cookieName(origin), attempt.browserSecret())
                .path("/")
                .httpOnly(true)
                .secure(isSecure(origin))
                .sameSite("Lax")
                .maxAge(TIME_TO_SIGN_IN)
                .build();
        // After a sign-out the provider may still know the last person at this browser.
        boolean askWho = parameter(request, "prompt").equals("login");
        return exchange.signInPage(attempt, origin + CALLBACK)
                .map(page -> askWho ? page + "&prompt=login" : page)
                .flatMap(page -> redirect(page).cookie(cookie).build())
                .onErrorResume(failure -> failed(attempt, codeFor(failure, request)));
    }

    Mono<ServerResponse> finish(ServerRequest request) {
        String origin = proxies.publicOrigin(request.exchange().getRequest());
        var attempt = Attempt.resume(cookie(request, origin), parameter(request, "state"))
                .orElse(null);
        if (attempt == null) {
            return redirect("/#sign-in-failed=" + ErrorCode.UNAUTHENTICATED).build();
        }
        String code = parameter(request, "code");
        if (code.isBlank()) {
            return failed(attempt, codeFor(parameter(request, "error"), request));
        }
        Mono<String> identity = exchange.identity(attempt, origin + CALLBACK, code);
        return (attempt.forStaff() ? staffTokenFor(identity) : buyerTokenFor(identity))
                .flatMap(token -> back(attempt, "token=" + token))
                .onErrorResume(failure -> failed(attempt, codeFor(failure, request)));
    }

    private Mono<String> buyerTokenFor(Mono<String> buyerId) {
        return blocks.onceKnown(buyerId)
                .doOnNext(blocks::requireNotBlocked)
                .map(id -> tokens.issue(id).token());
    }

    private Mono<String> staffTokenFor(Mono<String> email) {
        return email.flatMap(blocks::staffIdOf)
                .switchIfEmpty(Mono.error(() -> ErrorCode.FORBIDDEN.raise("That address is nobody's on the staff.")))
                .map(id -> staffTokens.issue(id).token());
    }

    /** The errors of RFC 6749, 4.1.2.1. A buyer who turned back is not worth a line in the log. */
    private static ErrorCode codeFor(String error, ServerRequest request) {
        if (error.matches("[a-z_]{1,40}") && !error.equals("access_denied")) {
            warn(request, "the provider answered " + error);
        }
        return error.matches("server_error|temporarily_unavailable")
                ? ErrorCode.UNAVAILABLE
                : ErrorCode.UNAUTHENTICATED;
    }

    private static ErrorCode codeFor(Throwable failure, ServerRequest request) {
        if (failure instanceof RefusedException refused) {
            return refused.refusal().code();
        }
        warn(request, failure.toString());
        return failure instanceof OAuth2AuthenticationException ? ErrorCode.UNAUTHENTICATED : ErrorCode.UNAVAILABLE;
    }

    private static void warn(ServerRequest request, String cause) {
        Trace.under(Call.of(request.exchange()).traceId(), () -> log.warn("A sign-in failed: {}", cause));
    }

    private static Mono<ServerResponse> failed(Attempt attempt, ErrorCode code) {
        return back(attempt, "sign-in-failed=" + code);
    }

    /** In the fragment, which a browser sends to no server. */
    private static Mono<ServerResponse> back(Attempt attempt, String result) {
        return redirect((attempt.forStaff() ? "/admin#" : "/#") + result).build();
    }

    private static ServerResponse.BodyBuilder redirect(String location) {
        return ServerResponse.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, location)
                .cacheControl(CacheControl.noStore());
    }

    private static String parameter(ServerRequest request, String name) {
        return request.queryParam(name).orElse("");
    }

    private static String cookie(ServerRequest request, String origin) {
        HttpCookie cookie = request.cookies().getFirst(cookieName(origin));
        return cookie == null ? "" : cookie.getValue();
    }

    /** The prefix keeps a sibling domain from planting the cookie. Browsers allow it only over https. */
    private static String cookieName(String origin) {
        return isSecure(origin) ? "__Host-stockade-sign-in" : "stockade-sign-in";
    }

    private static boolean isSecure(String origin) {
        return origin.startsWith("https:");
    }
}
