package dev.stockade.gateway.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stockade.web.Code;
import dev.stockade.web.Refusal;
import dev.stockade.web.Secret;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;
import org.springframework.stereotype.Component;

/** Issues buyers' tokens, which are signed JWTs, and tells whom a token stands for. */
@Component
public class Tokens {

    public record Issued(String buyerId, String token, Instant expiresAt) {}

    private static final String ISSUER = "stockade";
    private static final String BEARER = "Bearer ";
    private static final Duration LIFETIME = Duration.ofHours(24);
    private static final int MAX_REMEMBERED_CHARACTERS = 12_000_000;
    private static final Refusal NO_TOKEN =
            Code.UNAUTHENTICATED.because("Send a token as \"Authorization: Bearer TOKEN\".");
    private static final Refusal BAD_TOKEN =
            Code.UNAUTHENTICATED.because("The token is not valid, or has expired. Sign in again.");

    private final Secret operatorToken;
    private final JwtEncoder encoder;
    private final NimbusJwtDecoder decoder;
    /** Checking a signature costs more than the rest of the gateway's work on a call. */
    private final Cache<String, Caller.SignedInBuyer> checked = Caffeine.newBuilder()
            .maximumWeight(MAX_REMEMBERED_CHARACTERS)
            .weigher((String token, Caller.SignedInBuyer buyer) -> token.length())
            .executor(Runnable::run)
            .build();

    Tokens(Environment environment) {
        this.operatorToken = Secret.read(environment, "stockade.operator-token");
        var key = new SecretKeySpec(
                Secret.read(environment, "stockade.token-secret").reveal().getBytes(UTF_8), "HmacSHA256");
        this.encoder = NimbusJwtEncoder.withSecretKey(key).build();
        this.decoder = NimbusJwtDecoder.withSecretKey(key).build();
        // Expiry is checked on every use instead, remembered or not.
        decoder.setJwtValidator(new JwtIssuerValidator(ISSUER));
    }

    public Issued issue(String buyerId) {
        return issue(buyerId, Instant.now().plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS));
    }

    Issued issue(String buyerId, Instant expiresAt) {
        var claims = JwtClaimsSet.builder()
                .issuer(ISSUER)
                .subject(buyerId)
                .expiresAt(expiresAt)
                .build();
        return new Issued(
                buyerId, encoder.encode(JwtEncoderParameters.from(claims)).getTokenValue(), expiresAt);
    }

    public Caller identify(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw NO_TOKEN.raise();
        }
        String token = authorization.substring(BEARER.length()).strip();
        if (operatorToken.matches(token)) {
            return new Caller.Operator();
        }
        var buyer = checked.get(token, this::check);
        if (!Instant.now().isBefore(buyer.expiresAt())) {
            throw BAD_TOKEN.raise();
        }
        return buyer;
    }

    private Caller.SignedInBuyer check(String token) {
        try {
            var jwt = decoder.decode(token);
            if (jwt.getSubject() == null || jwt.getExpiresAt() == null) {
                throw BAD_TOKEN.raise();
            }
            return new Caller.SignedInBuyer(jwt.getSubject(), jwt.getExpiresAt());
        } catch (JwtException invalid) {
            throw BAD_TOKEN.raise();
        }
    }
}
