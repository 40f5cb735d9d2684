package dev.stockade.gateway.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stockade.gateway.support.Settings;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.Secret;
import dev.stockade.support.access.AccessList;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Tells whom a token stands for. A token that has been seen before is answered from memory. */
@Component
public class Callers {

    private static final String BEARER = "Bearer ";

    /** The tokens of 100,000 buyers with ids of 12 characters, or of 80,000 with UUIDs. */
    private static final int MAX_REMEMBERED_CHARACTERS = 16_000_000;

    private static final Refusal NO_TOKEN =
            ErrorCode.UNAUTHENTICATED.because("Send a token as \"Authorization: Bearer TOKEN\".");
    private static final Refusal BAD_TOKEN =
            ErrorCode.UNAUTHENTICATED.because("The token is not valid, or has expired. Sign in again.");
    private static final Refusal BAD_KEY =
            ErrorCode.UNAUTHENTICATED.because("There is no such key. It may be deleted.");

    private final Secret operatorToken;
    private final KeysAndBlocks keys;
    private final Tokens ownTokens;
    private final StaffTokens staffTokens;
    private final OutsideTokens outsideTokens;
    /** Checking a signature costs more than the rest of the gateway's work on a call. */
    private final Cache<String, Caller.SignedInBuyer> checked = Caffeine.newBuilder()
            .maximumWeight(MAX_REMEMBERED_CHARACTERS)
            .weigher((String token, Caller.SignedInBuyer buyer) -> token.length())
            .executor(Runnable::run)
            .build();

    Callers(
            Settings settings,
            KeysAndBlocks keys,
            Tokens ownTokens,
            StaffTokens staffTokens,
            Optional<OutsideTokens> outsideTokens) {
        this.operatorToken = settings.operatorToken();
        this.keys = keys;
        this.ownTokens = ownTokens;
        this.staffTokens = staffTokens;
        this.outsideTokens = outsideTokens.orElse(token -> Mono.empty());
    }

    public Mono<Caller> identify(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Mono.error(NO_TOKEN.raise());
        }
        String token = authorization.substring(BEARER.length()).strip();
        if (operatorToken.matches(token)) {
            return Mono.just(new Caller.Operator());
        }
        if (token.startsWith(AccessList.TOKEN_PREFIX)) {
            return keys.holderOf(token).switchIfEmpty(Mono.error(BAD_KEY::raise));
        }
        if (token.startsWith(StaffTokens.PREFIX)) {
            return Mono.justOrEmpty(staffTokens.staffIdIn(token))
                    .flatMap(keys::staffWith)
                    .switchIfEmpty(Mono.error(BAD_TOKEN::raise));
        }
        var known = checked.getIfPresent(token);
        return known != null && isTrusted(known) ? Mono.just(known) : check(token);
    }

    /** For a token that will not come again, so that it takes no real buyer's room. */
    public void forget(String token) {
        checked.invalidate(token);
    }

    private Mono<Caller> check(String token) {
        return ownTokens
                .check(token)
                .map(Mono::just)
                .orElseGet(() -> outsideTokens.check(token))
                .filter(Callers::isTrusted)
                .doOnNext(buyer -> checked.put(token, buyer))
                .cast(Caller.class)
                .switchIfEmpty(Mono.error(BAD_TOKEN::raise));
    }

    private static boolean isTrusted(Caller.SignedInBuyer buyer) {
        return Instant.now().isBefore(buyer.trustedUntil());
    }
}
