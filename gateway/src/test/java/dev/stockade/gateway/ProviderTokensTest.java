package dev.stockade.gateway;

import static dev.stockade.gateway.StubProvider.BUYER_CLAIM;
import static dev.stockade.gateway.StubProvider.KEY;
import static dev.stockade.gateway.StubProvider.newKey;
import static dev.stockade.gateway.StubProvider.secondsFromNow;
import static dev.stockade.gateway.StubProvider.sign;
import static dev.stockade.gateway.TestGateway.PROVIDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProviderTokensTest {

    private final TestGateway gateway = TestGateway.configured();

    @AfterEach
    void endTheOutage() {
        PROVIDER.down = false;
    }

    @Test
    void theConfiguredClaimIsTheBuyersId() throws JOSEException {
        assertThat(call(sign(claims(), KEY)).text("stockade-buyer")).isEqualTo("ada");
        assertThat(call(sign(claims().claim(BUYER_CLAIM, 4711), KEY)).text("stockade-buyer"))
                .isEqualTo("4711");
        assertThat(call(typed("at+jwt")).text("stockade-buyer")).isEqualTo("ada");
        assertThat(call(sign(claims().audience(List.of("other", StubProvider.AUDIENCE)), KEY))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aProvidersTokenIsNeverTheOperators() {
        String token = sign(claims().claim("scope", "orders catalog"), KEY);

        assertThat(gateway.visitor().bearing(token).get("/api/admin/orders").outcome())
                .isEqualTo("403 FORBIDDEN");
    }

    static Stream<Named<String>> badTokens() throws JOSEException {
        RSAKey forged = new RSAKeyGenerator(2048).keyID(KEY.getKeyID()).generate();
        var hmac = new JWSHeader.Builder(JWSAlgorithm.HS256).keyID(KEY.getKeyID());
        String good = sign(claims(), KEY);
        return Stream.of(
                named("expired", sign(claims().claim("exp", secondsFromNow(-120)), KEY)),
                named("just expired", sign(claims().claim("exp", secondsFromNow(-1)), KEY)),
                named("never expiring", sign(claims().claim("exp", null), KEY)),
                named("not valid yet", sign(claims().claim("nbf", secondsFromNow(300)), KEY)),
                named("unsigned", new PlainJWT(claims().build()).serialize()),
                named("signature cut off", good.substring(0, good.lastIndexOf('.') + 1)),
                named("signed by another key of the same id", sign(claims(), forged)),
                named("signed by an unknown key", sign(claims(), newKey("unknown"))),
                named(
                        "public key as an HMAC secret",
                        sign(claims(), hmac, new MACSigner(KEY.toPublicKey().getEncoded()))),
                named("another issuer", sign(claims().issuer(PROVIDER.url() + "/other"), KEY)),
                named("this shop as issuer", sign(claims().issuer("stockade"), KEY)),
                named("another audience", sign(claims().audience("other"), KEY)),
                named("no audience", sign(claims().claim("aud", null), KEY)),
                named("a notice of a sign-out", typed("logout+jwt")),
                named("no buyer's id", sign(claims().claim(BUYER_CLAIM, null), KEY)),
                named("a list as id", sign(claims().claim(BUYER_CLAIM, List.of("ada")), KEY)),
                named("a line break in the id", sign(claims().claim(BUYER_CLAIM, "a\nb"), KEY)),
                named("too long an id", sign(claims().claim(BUYER_CLAIM, "a".repeat(256)), KEY)),
                named("claims that are no JSON", good.replaceFirst("\\.[^.]+\\.", ".eA.")),
                named("no JWT", "opaque"));
    }

    @ParameterizedTest
    @MethodSource("badTokens")
    void aBadTokenGets401(String token) {
        assertThat(call(token).outcome()).isEqualTo("401 UNAUTHENTICATED");
    }

    @Test
    void anOutageStopsOnlyTokensUnderAKeyThatIsNotKnownYet() throws JOSEException {
        assertThat(call(sign(claims(), KEY)).status()).isEqualTo(200);
        JWK next = newKey("next");
        PROVIDER.published.add(next);

        PROVIDER.down = true;

        assertThat(call(sign(PROVIDER.claims("grace"), KEY)).status()).isEqualTo(200);
        assertThat(call(sign(claims(), next)).outcome()).isEqualTo("503 UNAVAILABLE");
        assertThat(call(sign(claims().issuer("https://other.example"), next)).status())
                .isEqualTo(401);

        PROVIDER.down = false;
        assertThat(call(sign(claims(), next)).status()).isEqualTo(200);
    }

    private Reply call(String token) {
        return gateway.visitor().bearing(token).get("/api/orders");
    }

    private static String typed(String type) throws JOSEException {
        var header =
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(KEY.getKeyID()).type(new JOSEObjectType(type));
        return sign(claims(), header, new RSASSASigner(KEY));
    }

    private static JWTClaimsSet.Builder claims() {
        return PROVIDER.claims("ada");
    }
}
