package dev.stockade.gateway.openid;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.Refusal;
import dev.stockade.support.Urls;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.HttpStatus;
import org.springframework.security.oauth2.client.authentication.OAuth2AuthorizationCodeAuthenticationToken;
import org.springframework.security.oauth2.client.authentication.OAuth2LoginAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.WebClientReactiveAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeReactiveAuthenticationManager;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFilterFunction;
import reactor.core.publisher.Mono;

/** The provider's side of the authorization-code flow: where to send the browser, and whom its code stands for. */
final class CodeExchange {

    static final int MAX_IN_FLIGHT = 256;

    private static final Set<String> STAFF_SCOPES = Set.of("openid", "email");

    private final OpenIdSettings settings;
    private final Provider provider;
    private final BuyerIds buyerIds;
    private final OidcAuthorizationCodeReactiveAuthenticationManager login;
    private final Semaphore inFlight = new Semaphore(MAX_IN_FLIGHT);

    CodeExchange(OpenIdSettings settings, Provider provider, ProviderTokens providerTokens, BuyerIds buyerIds) {
        this.settings = settings;
        this.provider = provider;
        this.buyerIds = buyerIds;
        var tokenEndpoint = new WebClientReactiveAuthorizationCodeTokenResponseClient();
        tokenEndpoint.setWebClient(provider.http()
                .mutate()
                .filter(ExchangeFilterFunction.ofResponseProcessor(CodeExchange::failOnOutage))
                .build());
        this.login = new OidcAuthorizationCodeReactiveAuthenticationManager(
                tokenEndpoint, user -> Mono.just(new DefaultOidcUser(List.of(), user.getIdToken())));
        login.setJwtDecoderFactory(client -> providerTokens.decoder(new OidcIdTokenValidator(client)));
    }

    Mono<String> signInPage(Attempt attempt, String callback) {
        return provider.discovery()
                .map(found -> request(found, attempt, callback).getAuthorizationRequestUri());
    }

    /** Fails with {@link OAuth2AuthenticationException} when the provider does not vouch for the buyer's id or, of staff, the e-mail address. */
    Mono<String> identity(Attempt attempt, String callback, String code) {
        return Mono.defer(() -> inFlight.tryAcquire()
                ? provider.discovery()
                        .flatMap(found -> redeem(found, attempt, callback, code))
                        .timeout(Provider.TIMEOUT)
                        .doFinally(signal -> inFlight.release())
                : Mono.error(Refusal.BUSY.raise()));
    }

    private Mono<String> redeem(Provider.Discovery found, Attempt attempt, String callback, String code) {
        var answer = OAuth2AuthorizationResponse.success(code)
                .redirectUri(callback)
                .state(attempt.state())
                .build();
        var exchange = new OAuth2AuthorizationExchange(request(found, attempt, callback), answer);
        return login.authenticate(new OAuth2AuthorizationCodeAuthenticationToken(client(found, callback), exchange))
                .cast(OAuth2LoginAuthenticationToken.class)
                .flatMap(signedIn ->
                        claimsOf(signedIn, found.userInfoUrl(), attempt.forStaff() || settings.buyersAreAddresses()))
                .flatMap(claims -> attempt.forStaff()
                        ? Mono.just(Claims.verifiedEmailIn(claims).orElseThrow(() -> lacking("email")))
                        : buyerIds.of(new Claims(settings)
                                .buyerIdIn(claims)
                                .orElseThrow(() -> lacking(settings.buyerClaim()))));
    }

    /** Those of the ID token, unless only UserInfo says whether the address is verified, as at Okta. */
    private Mono<Map<String, Object>> claimsOf(
            OAuth2LoginAuthenticationToken signedIn, @Nullable String userInfoUrl, boolean needsEmail) {
        Map<String, Object> claims = requireNonNull(signedIn.getPrincipal()).getAttributes();
        if (!needsEmail || Claims.sayIfEmailIsVerified(claims) || userInfoUrl == null || !Urls.isSecure(userInfoUrl)) {
            return Mono.just(claims);
        }
        return provider.http()
                .get()
                .uri(URI.create(userInfoUrl))
                .headers(headers -> headers.setBearerAuth(
                        requireNonNull(signedIn.getAccessToken()).getTokenValue()))
                .retrieve()
                .bodyToMono(new ParameterizedTypeReference<Map<String, Object>>() {})
                .filter(userInfo -> Objects.equals(userInfo.get("sub"), claims.get("sub")))
                .defaultIfEmpty(claims);
    }

    private static OAuth2AuthenticationException lacking(String claim) {
        String cause = "The ID token has no claim \"%s\" that can be used (an e-mail address must be verified)";
        return new OAuth2AuthenticationException(new OAuth2Error("invalid_id_token"), cause.formatted(claim));
    }

    private OAuth2AuthorizationRequest request(Provider.Discovery found, Attempt attempt, String callback) {
        return OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(requireNonNull(found.authorizationUrl(), "the provider's authorization_endpoint"))
                .clientId(requireNonNull(settings.clientId()))
                .redirectUri(callback)
                .scopes(attempt.forStaff() ? STAFF_SCOPES : settings.scopes())
                .state(attempt.state())
                .attributes(Map.of(
                        OidcParameterNames.NONCE, attempt.nonce(),
                        PkceParameterNames.CODE_VERIFIER, attempt.verifier()))
                .additionalParameters(Map.of(
                        OidcParameterNames.NONCE, Attempt.hashed(attempt.nonce()),
                        PkceParameterNames.CODE_CHALLENGE, Attempt.hashed(attempt.verifier()),
                        PkceParameterNames.CODE_CHALLENGE_METHOD, "S256"))
                .build();
    }

    private ClientRegistration client(Provider.Discovery found, String callback) {
        return ClientRegistration.withRegistrationId("shop")
                .authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE)
                .clientId(requireNonNull(settings.clientId()))
                .clientSecret(
                        settings.clientSecret() == null
                                ? null
                                : settings.clientSecret().reveal())
                .clientAuthenticationMethod(authenticationAt(found))
                .redirectUri(callback)
                .issuerUri(settings.issuer())
                .authorizationUri(requireNonNull(found.authorizationUrl()))
                .tokenUri(requireNonNull(found.tokenUrl(), "the provider's token_endpoint"))
                .build();
    }

    private ClientAuthenticationMethod authenticationAt(Provider.Discovery found) {
        if (settings.clientSecret() == null) {
            return ClientAuthenticationMethod.NONE;
        }
        var basic = ClientAuthenticationMethod.CLIENT_SECRET_BASIC;
        return found.clientAuthentication() == null
                        || found.clientAuthentication().contains(basic.getValue())
                ? basic
                : ClientAuthenticationMethod.CLIENT_SECRET_POST;
    }

    /** Spring Security would report these as a refusal of the buyer. */
    private static Mono<ClientResponse> failOnOutage(ClientResponse response) {
        return response.statusCode().is5xxServerError()
                        || response.statusCode().isSameCodeAs(HttpStatus.TOO_MANY_REQUESTS)
                ? response.createError()
                : Mono.just(response);
    }
}
