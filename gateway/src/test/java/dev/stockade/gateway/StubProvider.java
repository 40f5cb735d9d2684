package dev.stockade.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.springframework.http.HttpHeaders;

/** An OpenID provider that will also sign what no real one would. The browser tests use a real one. */
final class StubProvider extends StubServer {

    static final String CLIENT_ID = "storefront";
    static final String CLIENT_SECRET = "client-secret";
    static final String AUDIENCE = "stockade-api";
    static final String BUYER_CLAIM = "customer";
    static final RSAKey KEY = rsaKey();

    private record Grant(Map<String, String> request, String idToken) {}

    final List<JWK> published = new CopyOnWriteArrayList<>(List.of(KEY));
    volatile boolean overloaded;
    volatile Map<String, Object> userInfo = Map.of();

    private final Map<String, Grant> grants = new ConcurrentHashMap<>();

    /** The claims of a good token for the API. */
    JWTClaimsSet.Builder claims(String buyerId) {
        return new JWTClaimsSet.Builder()
                .issuer(url())
                .audience(AUDIENCE)
                .subject("not-the-buyer-id")
                .claim(BUYER_CLAIM, buyerId)
                .claim("iat", secondsFromNow(-600))
                .claim("exp", secondsFromNow(600));
    }

    static long secondsFromNow(long seconds) {
        return Instant.now().getEpochSecond() + seconds;
    }

    static String sign(JWTClaimsSet.Builder claims, JWK key) {
        var algorithm = key instanceof RSAKey ? JWSAlgorithm.RS256 : JWSAlgorithm.ES256;
        try {
            JWSSigner signer = new DefaultJWSSignerFactory().createJWSSigner(key);
            return sign(claims, new JWSHeader.Builder(algorithm).keyID(key.getKeyID()), signer);
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    static String sign(JWTClaimsSet.Builder claims, JWSHeader.Builder header, JWSSigner signer) throws JOSEException {
        var token = new SignedJWT(header.build(), claims.build());
        token.sign(signer);
        return token.serialize();
    }

    static JWK newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    /** A buyer signs in on the page at {@code signInPage}. Gives the path and query that the browser returns to. */
    String approve(String signInPage, String buyerId, UnaryOperator<JWTClaimsSet.Builder> twist) {
        var request = parameters(URI.create(signInPage).getRawQuery());
        var idToken = claims(buyerId).audience(request.get("client_id")).claim("nonce", request.get("nonce"));
        String code = UUID.randomUUID().toString();
        grants.put(code, new Grant(request, sign(twist.apply(idToken), KEY)));
        return URI.create(request.get("redirect_uri")).getPath() + "?code=" + code + "&state=" + request.get("state");
    }

    static Map<String, String> parameters(String query) {
        var first = new HashMap<String, String>();
        URLUtils.parseParameters(query).forEach((name, values) -> first.put(name, values.get(0)));
        return first;
    }

    @Override
    void serve(HttpExchange call, String body) throws IOException {
        switch (call.getRequestURI().getPath()) {
            case "/.well-known/openid-configuration" ->
                answer(
                        call,
                        200,
                        Map.of(
                                "issuer",
                                url(),
                                "jwks_uri",
                                url() + "/keys",
                                "authorization_endpoint",
                                url() + "/authorize",
                                "token_endpoint",
                                url() + "/token",
                                "userinfo_endpoint",
                                url() + "/userinfo",
                                "response_types_supported",
                                List.of("code")));
            case "/keys" -> {
                answer(call, 200, new JWKSet(published).toJSONObject());
            }
            case "/userinfo" ->
                answer(
                        call,
                        "Bearer opaque".equals(call.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
                        userInfo);
            default -> redeem(call, parameters(body));
        }
    }

    private void redeem(HttpExchange call, Map<String, String> form) throws IOException {
        Grant grant = grants.remove(form.get("code"));
        String challenge = CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(form.get("code_verifier")))
                .getValue();
        String client = "Basic " + HttpHeaders.encodeBasicAuth(CLIENT_ID, CLIENT_SECRET, UTF_8);
        if (overloaded) {
            answer(call, 503, Map.of("error", "temporarily_unavailable"));
        } else if (grant != null
                && client.equals(call.getRequestHeaders().getFirst("Authorization"))
                && challenge.equals(grant.request().get("code_challenge"))
                && form.get("redirect_uri").equals(grant.request().get("redirect_uri"))) {
            answer(call, 200, Map.of("access_token", "opaque", "token_type", "Bearer", "id_token", grant.idToken()));
        } else {
            answer(call, 400, Map.of("error", "invalid_grant"));
        }
    }

    private static RSAKey rsaKey() {
        try {
            return new RSAKeyGenerator(2048).keyID("first").generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
