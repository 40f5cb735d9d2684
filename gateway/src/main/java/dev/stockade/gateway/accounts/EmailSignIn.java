package dev.stockade.gateway.accounts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.SignIn;
import dev.stockade.gateway.edge.Bulkhead;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.edge.Proxies;
import dev.stockade.gateway.identity.Tokens;
import dev.stockade.gateway.openid.OpenIdSettings;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.gateway.support.Settings;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.Optional;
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

    EmailSignIn(
            Settings settings, Optional<OpenIdSettings> openId, WebClient services, Tokens tokens, Proxies proxies) {
        // Beside a shop's own sign-in, it would let anyone have a second account and a second limit.
        this.allowed = requireNonNullElse(settings.signInByEmail(), settings.signInUrl() == null && openId.isEmpty());
        this.services = services;
        this.tokens = tokens;
        this.proxies = proxies;
    }

    /** It also takes a way to send mail, which order-service has or lacks. */
    public boolean isAllowed() {
        return allowed;
    }

    @PostMapping("/api/sign-in/codes")
    Mono<ResponseEntity<SignIn.Requested>> request(@RequestBody CodeForm form, ServerWebExchange exchange) {
        var request = new SignIn.Request(
                form.email(),
                proxies.client(exchange.getRequest()),
                exchange.getRequest().getHeaders().getFirst(HttpHeaders.ACCEPT_LANGUAGE));
        return ask("requests", request, SignIn.Requested.class, exchange).map(requested -> {
            if (requested.refusal() != null) {
                throw requested.refusal().raise();
            }
            return ResponseEntity.accepted()
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(requested);
        });
    }

    @PostMapping("/api/sign-in/tokens")
    Mono<ResponseEntity<SignedIn>> signIn(@RequestBody TokenForm form, ServerWebExchange exchange) {
        String key = exchange.getRequest().getHeaders().getFirst(IdempotencyKey.HEADER);
        var proof = new SignIn.Proof(
                Inputs.opaqueId(form.requestId()),
                form.code(),
                key == null ? null : IdempotencyKey.parse(key).value());
        return ask("proofs", proof, SignIn.Account.class, exchange).map(account -> {
            if (account.buyerId() == null) {
                throw WRONG.raise();
            }
            return ResponseEntity.status(HttpStatus.CREATED)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(new SignedIn(tokens.issue(account.buyerId()), requireNonNull(account.email())));
        });
    }

    private <T> Mono<T> ask(String kind, Object question, Class<T> answer, ServerWebExchange exchange) {
        if (!allowed) {
            throw ErrorCode.NOT_FOUND.raise("This shop has no sign-in by e-mail.");
        }
        Call call = Call.of(exchange);
        return inFlight.run(
                call,
                () -> ServiceCalls.post(
                        services, "http://order/internal/sign-in-" + kind, call.trace(), question, answer));
    }
}
