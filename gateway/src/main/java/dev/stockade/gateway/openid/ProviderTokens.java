package dev.stockade.gateway.openid;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.source.JWKSecurityContextJWKSet;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jwt.SignedJWT;
import dev.stockade.gateway.identity.Caller;
import dev.stockade.gateway.identity.OutsideTokens;
import dev.stockade.support.Inputs;
import dev.stockade.support.RefusedException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusReactiveJwtDecoder;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Checks the tokens that the provider signs, and finds the buyer's id in them. */
final class ProviderTokens implements OutsideTokens {

    private final OpenIdSettings settings;
    private final Provider provider;
    /** No HMAC, under which a published key would serve as the secret. */
    private final Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);

    private final ReactiveJwtDecoder bearerTokens;

    ProviderTokens(OpenIdSettings settings, Provider provider) {
        this.settings = settings;
        this.provider = provider;
        algorithms.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
        this.bearerTokens = decoder(new JwtAudienceValidator(settings.audience()));
    }

    /** A token is checked again as often as the keys are read, so that it does not outlive a withdrawn key. */
    @Override
    public Mono<Caller.SignedInBuyer> check(String token) {
        return bearerTokens
                .decode(token)
                .onErrorComplete(JwtException.class)
                .flatMap(jwt -> Mono.justOrEmpty(buyerIdIn(jwt.getClaims()))
                        .map(id -> new Caller.SignedInBuyer(
                                id,
                                Collections.min(List.of(
                                        requireNonNull(jwt.getExpiresAt()),
                                        Instant.now().plus(Provider.KEY_REFRESH))))));
    }

    /** Checks signature, type, issuer and times, and then {@code addressee}. */
    ReactiveJwtDecoder decoder(OAuth2TokenValidator<Jwt> addressee) {
        var decoder = NimbusReactiveJwtDecoder.withJwkSource(this::keysFor)
                .jwtProcessorCustomizer(processor -> {
                    processor.setJWSKeySelector(
                            new JWSVerificationKeySelector<>(algorithms, new JWKSecurityContextJWKSet()));
                    // A provider signs other things for the same audience, such as notices of a sign-out.
                    processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                            JOSEObjectType.JWT,
                            new JOSEObjectType("at+jwt"),
                            new JOSEObjectType("application/at+jwt"),
                            null));
                })
                .build();
        var times = new JwtTimestampValidator();
        times.setAllowEmptyExpiryClaim(false);
        decoder.setJwtValidator(
                new DelegatingOAuth2TokenValidator<>(new JwtIssuerValidator(settings.issuer()), times, addressee));
        return decoder;
    }

    Optional<String> buyerIdIn(Map<String, Object> claims) {
        if (settings.buyerClaim().equals("email") && !isVerified(claims)) {
            return Optional.empty();
        }
        Object claim = claims.get(settings.buyerClaim());
        try {
            return claim instanceof String || claim instanceof Long
                    ? Optional.of(Inputs.buyerId(claim.toString()))
                    : Optional.empty();
        } catch (RefusedException notABuyerId) {
            return Optional.empty();
        }
    }

    /** Only in ASCII, so that no other letter can pass for one of a colleague's when case is ignored. */
    static Optional<String> verifiedEmailIn(Map<String, Object> claims) {
        return isVerified(claims) && claims.get("email") instanceof String email && email.matches("[!-~]+")
                ? Optional.of(email)
                : Optional.empty();
    }

    /** At many providers anyone can write another person's address into their own profile. */
    private static boolean isVerified(Map<String, Object> claims) {
        return "true".equals(String.valueOf(claims.get("email_verified")));
    }

    /** A token that could not pass under any key is refused without asking the provider. */
    private Flux<JWK> keysFor(SignedJWT token) {
        Map<String, Object> claims = token.getPayload().toJSONObject();
        boolean mayPass = claims != null
                && settings.issuer().equals(claims.get("iss"))
                && algorithms.contains(token.getHeader().getAlgorithm());
        return mayPass ? provider.keysFor(token.getHeader()) : Flux.empty();
    }
}
