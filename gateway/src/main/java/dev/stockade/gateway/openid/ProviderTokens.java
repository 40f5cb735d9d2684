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
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.Jwt;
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
    private final Claims claims;
    private final BuyerIds buyerIds;
    /** No HMAC, under which a published key would serve as the secret. */
    private final Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);

    private final ReactiveJwtDecoder bearerTokens;

    ProviderTokens(OpenIdSettings settings, Provider provider, BuyerIds buyerIds) {
        this.claims = new Claims(settings);
        this.buyerIds = buyerIds;
        this.settings = settings;
        this.provider = provider;
        algorithms.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
        this.bearerTokens = decoder(jwt -> claims.isForThisShop(jwt)
                ? OAuth2TokenValidatorResult.success()
                : OAuth2TokenValidatorResult.failure(new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN)));
    }

    /** A token is checked again as often as the keys are read, so that it does not outlive a withdrawn key. */
    @Override
    public Mono<Caller.SignedInBuyer> check(String token) {
        return bearerTokens
                .decode(token)
                .onErrorComplete(JwtException.class)
                .flatMap(jwt -> Mono.justOrEmpty(claims.buyerIdInBearer(jwt.getClaims()))
                        .flatMap(buyerIds::of)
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

    /** A token that could not pass under any key is refused without asking the provider. */
    private Flux<JWK> keysFor(SignedJWT token) {
        Map<String, Object> payload = token.getPayload().toJSONObject();
        boolean mayPass = payload != null
                && settings.issuer().equals(payload.get("iss"))
                && algorithms.contains(token.getHeader().getAlgorithm());
        return mayPass ? provider.keysFor(token.getHeader()) : Flux.empty();
    }
}
