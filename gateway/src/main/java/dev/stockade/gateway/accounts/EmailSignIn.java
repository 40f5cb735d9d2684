package dev.stockade.gateway.accounts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.SignIn;
import dev.stockade.gateway.edge.Bulkhead;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.Proxies;
import dev.stockade.gateway.identity.Passes;
import dev.stockade.gateway.identity.StaffTokens;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.gateway.openid.OpenIdSettings;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.gateway.support.Settings;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.Optional;
import java.util.function.BiFunction;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Signing in with a code from a mail. order-service keeps the requests and the accounts, and this issues the token. */
@RestController
public class EmailSignIn {
    record CodeForm(String email) {
        CodeForm {
            email = Inputs.email("email", email);
        }
    }

    record TokenForm(String requestId, String code) {
        TokenForm {
            Inputs.text("requestId", requestId, Inputs.MAX_NAME_LENGTH);
            Inputs.text("code", code, Inputs.MAX_NAME_LENGTH);
        }
    }

    record SignedIn(@JsonUnwrapped Tokens.Issued token, String email) {}

    private static final Refusal WRONG = ErrorCode.UNAUTHENTICATED.because(
            "The code is wrong, used, older than 10 minutes or has been tried five times. Use the link in the mail, or ask for a new code.");

    private final Bulkhead inFlight = new Bulkhead(128);

    private final boolean allowed;
    private final WebClient services;
    private final Tokens tokens;
    private final Proxies proxies;
    private final StaffTokens staffTokens;
    private final Passes passes;

    EmailSignIn(
            Settings settings,
            Optional<OpenIdSettings> openId,
            WebClient services,
            Tokens tokens,
            StaffTokens staffTokens,
            Passes passes,
            Proxies proxies) {
        // Beside a shop's own sign-in, it would let anyone have a second account and a second limit.
        this.allowed = requireNonNullElse(settings.signInByEmail(), settings.signInUrl() == null && openId.isEmpty());
        this.services = services;
        this.tokens = tokens;
        this.proxies = proxies;
        this.staffTokens = staffTokens;
        this.passes = passes;
    }

    /** For buyers. It also takes a way to send mail, which order-service has or lacks. */
    public boolean isAllowed() {
        return allowed;
    }

    @PostMapping("/api/sign-in/codes")
    Mono<ResponseEntity<SignIn.Requested>> requestAsBuyer(@RequestBody CodeForm form, ServerWebExchange exchange) {
        return request(SignIn.Audience.BUYER, form, exchange);
    }

    @PostMapping("/api/sign-in/tokens")
    Mono<ResponseEntity<SignedIn>> signInAsBuyer(@RequestBody TokenForm form, ServerWebExchange exchange) {
        return prove(SignIn.Audience.BUYER, form, exchange, (id, email) -> new SignedIn(tokens.issue(id), email));
    }

    @PostMapping("/api/sign-in/staff-codes")
    Mono<ResponseEntity<SignIn.Requested>> requestAsStaff(@RequestBody CodeForm form, ServerWebExchange exchange) {
        return request(SignIn.Audience.STAFF, form, exchange);
    }

    @PostMapping("/api/sign-in/staff-tokens")
    Mono<ResponseEntity<StaffTokens.Issued>> signInAsStaff(@RequestBody TokenForm form, ServerWebExchange exchange) {
        return prove(SignIn.Audience.STAFF, form, exchange, (id, email) -> staffTokens.issue(id));
    }

    private Mono<ResponseEntity<SignIn.Requested>> request(
            SignIn.Audience audience, CodeForm form, ServerWebExchange exchange) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        var request = new SignIn.Request(
                audience,
                form.email(),
                proxies.client(exchange.getRequest()),
                headers.getFirst(HttpHeaders.ACCEPT_LANGUAGE),
                passes.mailboxPassed(headers, form.email()));
        return ask(audience, "requests", request, SignIn.Requested.class, exchange)
                .map(requested -> {
                    if (requested.refusal() != null) {
                        throw requested.refusal().raise();
                    }
                    return ResponseEntity.accepted()
                            .contentType(MediaType.APPLICATION_JSON)
                            .body(requested);
                });
    }

    private <T> Mono<ResponseEntity<T>> prove(
            SignIn.Audience audience, TokenForm form, ServerWebExchange exchange, BiFunction<String, String, T> issue) {
        String key = exchange.getRequest().getHeaders().getFirst(IdempotencyKey.HEADER);
        var proof = new SignIn.Proof(
                audience,
                Inputs.opaqueId(form.requestId()),
                form.code(),
                key == null ? null : IdempotencyKey.parse(key).value());
        return ask(audience, "proofs", proof, SignIn.Account.class, exchange).map(account -> {
            if (account.id() == null) {
                throw WRONG.raise();
            }
            return ResponseEntity.status(HttpStatus.CREATED)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(issue.apply(account.id(), requireNonNull(account.email())));
        });
    }

    private <T> Mono<T> ask(
            SignIn.Audience audience, String kind, Object question, Class<T> answer, ServerWebExchange exchange) {
        if (audience == SignIn.Audience.BUYER && !allowed) {
            throw ErrorCode.NOT_FOUND.raise("This shop has no sign-in by e-mail.");
        }
        Call call = Call.of(exchange);
        return inFlight.run(
                call,
                () -> ServiceCalls.post(
                        services, "http://order/internal/sign-in-" + kind, call.trace(), question, answer));
    }
}
