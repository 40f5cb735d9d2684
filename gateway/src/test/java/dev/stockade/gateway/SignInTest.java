package dev.stockade.gateway;

import static dev.stockade.gateway.StubProvider.secondsFromNow;
import static dev.stockade.gateway.TestGateway.PROVIDER;
import static dev.stockade.gateway.TestGateway.SERVICES;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.stockade.support.access.Role;
import java.net.URI;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The storefront's sign-in, as a browser goes through it behind a proxy that ends TLS. */
class SignInTest {

    private static final String REFUSED = "/#sign-in-failed=UNAUTHENTICATED";

    private final TestGateway gateway = TestGateway.configured();
    private final Reply started = browserAt(gateway).get("/sign-in");
    private final Client browser = browserAt(gateway).with("Cookie", cookieOf(started));

    @AfterEach
    void endTheOutages() {
        PROVIDER.down = false;
        PROVIDER.overloaded = false;
    }

    @Test
    void theBrowserIsSentToTheProviderWithPkce() {
        assertThat(started.header("Location")).startsWith(PROVIDER.url() + "/authorize?");
        assertThat(StubProvider.parameters(
                        URI.create(started.header("Location")).getRawQuery()))
                .containsEntry("response_type", "code")
                .containsEntry("scope", "openid profile email")
                .containsEntry("code_challenge_method", "S256")
                .containsEntry("redirect_uri", "https://shop.example/sign-in/callback")
                .containsKeys("code_challenge", "state", "nonce");
        assertThat(started.header("Set-Cookie"))
                .startsWith("__Host-")
                .containsIgnoringCase("HttpOnly")
                .contains("Secure", "SameSite=Lax");
        assertThat(started.header("Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void aGatewayThatStartedDuringAnOutageServesTheShopAndLaterFinishesAnothersSignIn() {
        PROVIDER.down = true;
        try (var second = TestGateway.start(TestGateway.everySetting())) {
            Client withProvidersToken =
                    second.visitor().bearing(StubProvider.sign(PROVIDER.claims("ada"), StubProvider.KEY));
            assertThat(second.newBuyer().get("/api/orders").status()).isEqualTo(200);
            assertThat(withProvidersToken.get("/api/orders").outcome()).isEqualTo("503 UNAVAILABLE");
            assertThat(browserAt(second).get("/sign-in").header("Location")).isEqualTo("/#sign-in-failed=UNAVAILABLE");

            PROVIDER.down = false;
            Reply finished = browserAt(second).with("Cookie", cookieOf(started)).get(approved(started, "ada"));

            assertThat(buyerOf(finished)).isEqualTo("ada");
        }
    }

    @Test
    void twoTabsCanSignInAtOnce() {
        Reply secondTab = browser.get("/sign-in");
        Client sameBrowser = browser.with("Cookie", cookieOf(secondTab));

        assertThat(buyerOf(sameBrowser.get(approved(started, "ada")))).isEqualTo("ada");
        assertThat(buyerOf(sameBrowser.get(approved(secondTab, "ada")))).isEqualTo("ada");
    }

    @Test
    void onlyTheBrowserThatBeganCanFinishAndOnlyOnce() {
        String callback = approved(started, "ada");
        Client another = browser.with("Cookie", cookieOf(browserAt(gateway).get("/sign-in")));

        assertThat(browserAt(gateway).get(callback).header("Location")).isEqualTo(REFUSED);
        assertThat(another.get(callback).header("Location")).isEqualTo(REFUSED);
        assertThat(browser.get(callback + "cart").header("Location")).isEqualTo(REFUSED);
        assertThat(buyerOf(browser.get(callback))).isEqualTo("ada");
        assertThat(browser.get(callback).header("Location")).isEqualTo(REFUSED);
    }

    static Stream<Named<UnaryOperator<JWTClaimsSet.Builder>>> badIdTokens() {
        return Stream.of(
                named("another nonce", claims -> claims.claim("nonce", "replayed")),
                named("another client", claims -> claims.audience("other")),
                named("another issuer", claims -> claims.issuer("https://other.example")),
                named("expired", claims -> claims.claim("exp", secondsFromNow(-120))),
                named("no buyer's id", claims -> claims.claim(StubProvider.BUYER_CLAIM, null)));
    }

    @ParameterizedTest
    @MethodSource("badIdTokens")
    void aBadIdTokenSignsNobodyIn(UnaryOperator<JWTClaimsSet.Builder> twist) {
        String callback = PROVIDER.approve(started.header("Location"), "ada", twist);

        assertThat(browser.get(callback).header("Location")).isEqualTo(REFUSED);
    }

    @Test
    void theStorefrontIsToldWhyASignInFailed() {
        SERVICES.block("banned");
        gateway.operator().post("/api/admin/blocked-buyers", "{}");
        String declined = approved(started, "ada").replaceFirst("code=[^&]+", "error=access_denied");

        assertThat(browser.get(declined).header("Location")).isEqualTo(REFUSED);
        assertThat(browser.get(approved(started, "banned")).header("Location")).contains("failed=FORBIDDEN");
        PROVIDER.overloaded = true;
        assertThat(browser.get(approved(started, "ada")).header("Location")).contains("failed=UNAVAILABLE");
        PROVIDER.down = true;
        assertThat(browser.get(approved(started, "ada")).header("Location")).contains("failed=UNAVAILABLE");
    }

    @Test
    void staffSignInUnderAVerifiedAddressThatIsOnTheStaff() {
        SERVICES.newStaff("Kim@shop.example", Role.WAREHOUSE);

        String token = asStaff("kim@Shop.example", true).replace("/admin#token=", "");

        assertThat(gateway.visitor().bearing(token).get("/api/admin/me").text("role"))
                .isEqualTo("warehouse");
        assertThat(asStaff("kim@shop.example", false)).isEqualTo("/admin#sign-in-failed=UNAUTHENTICATED");
        assertThat(asStaff("\u212Aim@shop.example", true)).isEqualTo("/admin#sign-in-failed=UNAUTHENTICATED");
        assertThat(asStaff("stranger@shop.example", true)).isEqualTo("/admin#sign-in-failed=FORBIDDEN");
    }

    @Test
    void theStorefrontsSignInOpensNoConsoleUnderTheSameAddress() {
        SERVICES.newStaff("lee@shop.example", Role.OWNER);
        String callback = PROVIDER.approve(
                started.header("Location"),
                "lee@shop.example",
                claims -> claims.claim("email", "lee@shop.example").claim("email_verified", true));

        String token = browser.get(callback).header("Location").replace("/#token=", "");

        assertThat(gateway.visitor().bearing(token).get("/api/admin/me").status())
                .isEqualTo(403);
    }

    private String asStaff(String email, boolean verified) {
        String page = browser.get("/sign-in?for=staff").header("Location");
        return browser.get(PROVIDER.approve(
                        page, "any", claims -> claims.claim("email", email).claim("email_verified", verified)))
                .header("Location");
    }

    private static Client browserAt(TestGateway gateway) {
        return new Client(
                gateway.visitor().url(), Map.of("X-Forwarded-Proto", "https", "X-Forwarded-Host", "shop.example"));
    }

    private static String cookieOf(Reply reply) {
        return reply.header("Set-Cookie").replaceFirst(";.*", "");
    }

    private static String approved(Reply started, String buyerId) {
        return PROVIDER.approve(started.header("Location"), buyerId, identity());
    }

    private String buyerOf(Reply finished) {
        assertThat(finished.header("Location")).startsWith("/#token=");
        String token = StubProvider.parameters(finished.header("Location").substring(2))
                .get("token");
        return gateway.visitor().bearing(token).get("/api/orders").text("stockade-buyer");
    }
}
