package dev.stockade.gateway;

import static dev.stockade.gateway.StubProvider.CLIENT_ID;
import static dev.stockade.gateway.TestGateway.PROVIDER;
import static dev.stockade.gateway.TestGateway.SERVICES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.stockade.support.access.Role;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The claims that Okta, Entra ID and Cognito put in their tokens, under the settings that docs/sign-in.md gives for each. */
class ProviderShapesTest {

    private static final String REFUSED = "UNAUTHENTICATED";
    private static final String API = "api://default";

    @AfterEach
    void forgetTheUser() {
        PROVIDER.userInfo = Map.of();
    }

    @Test
    void okta() {
        try (var gateway = gatewayWith(API, "sub")) {
            var idToken = Map.of("sub", "00u1", "ver", 1, "email", "okta@shop.example");

            assertThat(byStorefront(gateway, idToken)).isEqualTo("00u1");
            assertThat(byBearer(gateway, Map.of("sub", "okta@shop.example", "uid", "00u1", "cid", "0oa9", "aud", API)))
                    .isEqualTo("00u1");

            SERVICES.newStaff("okta@shop.example", Role.SUPPORT);
            PROVIDER.userInfo = Map.of("sub", "00u1", "email", "okta@shop.example", "email_verified", true);
            assertThat(signIn(gateway, "?for=staff", idToken)).startsWith("/admin#token=");
            PROVIDER.userInfo = Map.of("sub", "00u1", "email", "okta@shop.example", "email_verified", false);
            assertThat(signIn(gateway, "?for=staff", idToken)).endsWith(REFUSED);
            PROVIDER.userInfo = Map.of("sub", "00u2", "email", "okta@shop.example", "email_verified", true);
            assertThat(signIn(gateway, "?for=staff", idToken))
                    .as("with another person's UserInfo")
                    .endsWith(REFUSED);
        }
    }

    @Test
    void entraId() {
        var idToken = Map.of("sub", "for-the-storefront", "oid", "person", "tid", "tenant");
        var accessToken = Map.of("sub", "for-the-api", "oid", "person", "tid", "tenant", "aud", API, "azp", CLIENT_ID);
        try (var gateway = gatewayWith(API, "oid")) {
            assertThat(gateway.visitor().get("/sign-in").header("Location")).contains("scope=openid%20profile");
            assertThat(byStorefront(gateway, idToken)).isEqualTo("person");
            assertThat(byBearer(gateway, accessToken)).isEqualTo("person");

            SERVICES.newStaff("entra@shop.example", Role.SUPPORT);
            assertThat(signIn(gateway, "?for=staff", Map.of("email", "entra@shop.example", "xms_edov", true)))
                    .startsWith("/admin#token=");
            assertThat(signIn(gateway, "?for=staff", Map.of("email", "entra@shop.example", "xms_edov", false)))
                    .endsWith(REFUSED);
            assertThat(signIn(gateway, "?for=staff", Map.of("email", "entra@shop.example")))
                    .endsWith(REFUSED);
        }
        try (var gateway = gatewayWith(API, "sub")) {
            assertThat(byBearer(gateway, accessToken))
                    .as("where it would be a second buyer")
                    .endsWith(REFUSED);
        }
    }

    @Test
    void cognito() {
        try (var gateway = gatewayWith("", "")) {
            assertThat(byStorefront(gateway, Map.of("sub", "person", "token_use", "id")))
                    .isEqualTo("person");
            assertThat(byBearer(gateway, Map.of("sub", "person", "token_use", "access", "client_id", CLIENT_ID)))
                    .isEqualTo("person");

            assertThat(byBearer(gateway, Map.of("sub", "person", "token_use", "access", "client_id", "other")))
                    .endsWith(REFUSED);
            assertThat(byBearer(
                            gateway,
                            Map.of("sub", "person", "token_use", "access", "client_id", CLIENT_ID, "aud", "other")))
                    .endsWith(REFUSED);
            assertThat(byBearer(gateway, Map.of("sub", "person", "client_id", CLIENT_ID)))
                    .endsWith(REFUSED);
        }
    }

    @Test
    void aVerifiedAddressIsOneBuyerInAnyLetterCase() {
        SERVICES.block("Erased@shop.example");
        try (var gateway = gatewayWith(API, "email")) {
            assertThat(byStorefront(gateway, Map.of("email", "Ada@Shop.example", "email_verified", true)))
                    .isEqualTo("ada@shop.example");
            assertThat(byBearer(gateway, Map.of("email", "ADA@shop.example", "email_verified", "true", "aud", API)))
                    .isEqualTo("ada@shop.example");

            assertThat(byBearer(gateway, Map.of("email", "Split@shop.example", "email_verified", true, "aud", API)))
                    .isEqualTo("merged-split@shop.example");

            assertThat(byBearer(gateway, Map.of("email", "ada@shop.example", "email_verified", false, "aud", API)))
                    .endsWith(REFUSED);
            assertThat(byBearer(gateway, Map.of("email", "ada@shop.example", "aud", API)))
                    .endsWith(REFUSED);
            assertThat(byBearer(gateway, Map.of("email", "Erased@shop.example", "email_verified", true, "aud", API)))
                    .endsWith("FORBIDDEN");
        }
    }

    private static TestGateway gatewayWith(String audience, String buyerClaim) {
        var settings = new HashMap<>(TestGateway.everySetting());
        settings.putAll(Map.of(
                "stockade.oidc.audience",
                audience,
                "stockade.oidc.buyer-claim",
                buyerClaim,
                "stockade.oidc.scopes",
                ""));
        return TestGateway.start(settings);
    }

    private static String byStorefront(TestGateway gateway, Map<String, ?> idToken) {
        return buyerOf(gateway, signIn(gateway, "", idToken).replace("/#token=", ""));
    }

    private static String byBearer(TestGateway gateway, Map<String, ?> accessToken) {
        return buyerOf(
                gateway,
                StubProvider.sign(with(PROVIDER.claims("").claim("aud", null), accessToken), StubProvider.KEY));
    }

    private static String buyerOf(TestGateway gateway, String token) {
        Reply reply = gateway.visitor().bearing(token).get("/api/orders");
        return reply.status() == 200 ? URLDecoder.decode(reply.text("stockade-buyer"), UTF_8) : reply.outcome();
    }

    /** Where the browser ends up. */
    private static String signIn(TestGateway gateway, String query, Map<String, ?> idToken) {
        Reply started = gateway.visitor().get("/sign-in" + query);
        return gateway.visitor()
                .with("Cookie", started.header("Set-Cookie").replaceFirst(";.*", ""))
                .get(PROVIDER.approve(started.header("Location"), "", claims -> with(claims, idToken)))
                .header("Location");
    }

    private static JWTClaimsSet.Builder with(JWTClaimsSet.Builder claims, Map<String, ?> more) {
        more.forEach(claims::claim);
        return claims;
    }
}
