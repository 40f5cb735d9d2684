package dev.stockade.gateway;

import static dev.stockade.gateway.StubProvider.secondsFromNow;
import static dev.stockade.gateway.TestGateway.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.stockade.support.Inputs;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gateway with no optional setting. */
class ApiFilterTest {

    private final TestGateway gateway = TestGateway.plain();
    private final Client visitor = gateway.visitor();

    @Test
    void eachAreaTakesItsOwnKindOfToken() {
        Client buyer = gateway.newBuyer();

        assertThat(visitor.get("/api/products").outcome()).isEqualTo("200");
        assertThat(visitor.get("/api/cart").outcome()).isEqualTo("401 UNAUTHENTICATED");
        assertThat(visitor.get("/api/cart").header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(buyer.get("/api/cart").outcome()).isEqualTo("200");
        assertThat(gateway.operator().get("/api/cart").outcome()).isEqualTo("403 FORBIDDEN");
        assertThat(buyer.get("/api/admin/orders").outcome()).isEqualTo("403 FORBIDDEN");
    }

    @Test
    void aTokenThatIsExpiredUnsignedOrSomeoneElsesIsRefused() throws JOSEException {
        assertThat(visitor.bearing(signed(claims())).get("/api/orders").outcome())
                .isEqualTo("200");

        assertThat(List.of(
                        signed(claims().claim("exp", secondsFromNow(-1))),
                        signed(claims().claim("exp", null)),
                        signed(claims().issuer("another")),
                        signed(claims().subject(null)),
                        signed(claims(), "another secret of thirty-two characters"),
                        new PlainJWT(claims().build()).serialize(),
                        StubProvider.sign(claims(), StubProvider.KEY),
                        TestGateway.OPERATOR_TOKEN + "x",
                        TestGateway.INTERNAL_TOKEN,
                        "not.a.token",
                        "bnVsbA.bnVsbA.bnVsbA"))
                .allSatisfy(token -> assertThat(
                                visitor.bearing(token).get("/api/orders").outcome())
                        .isEqualTo("401 UNAUTHENTICATED"));
    }

    @Test
    void aTokenIsShortEnoughForACrowdsToBeRememberedAndMayNameAKey() throws JOSEException {
        String issued = gateway.operator()
                .post("/api/admin/buyer-tokens", "{\"buyerId\": \"buyer-100000\"}")
                .text("token");
        String withKeyId = StubProvider.sign(
                claims(),
                new JWSHeader.Builder(JWSAlgorithm.HS256).keyID("any"),
                new MACSigner(TestGateway.TOKEN_SECRET));

        assertThat(issued).hasSizeLessThanOrEqualTo(160);
        assertThat(visitor.bearing(withKeyId).get("/api/orders").outcome()).isEqualTo("200");
    }

    @Test
    void aRememberedTokenStillExpires() throws JOSEException {
        gateway.newBuyer().get("/api/orders");
        Client buyer = visitor.bearing(signed(claims().subject("brief").claim("exp", secondsFromNow(3))));

        assertThat(buyer.get("/api/orders").status()).isEqualTo(200);
        soon().until(() -> buyer.get("/api/orders").status() == 401);
    }

    @Test
    void aServiceHearsWhoCallsFromTheGatewayAlone() {
        Reply received = gateway.buyer("auth0|李")
                .with("Stockade-Buyer", "someone-else")
                .with("Stockade-Actor", "operator")
                .with("Stockade-Internal-Token", "guess")
                .with("Stockade-Trace-Id", "chosen")
                .with("Stockade-Traffic", "DRY_RUN")
                .with("Cookie", "a=b")
                .with("Idempotency-Key", "k")
                .get("/api/orders");

        assertThat(received.text("stockade-buyer")).isEqualTo("auth0%7C%E6%9D%8E");
        assertThat(received.text("stockade-actor")).isEqualTo("buyer");
        assertThat(received.text("stockade-internal-token")).isEqualTo(TestGateway.INTERNAL_TOKEN);
        assertThat(received.header("Stockade-Trace-Id")).matches("[0-9a-f]{32}");
        assertThat(received.text("stockade-traffic")).isEqualTo("LIVE");
        assertThat(received.text("idempotency-key")).isEqualTo("k");
        assertThat(received.json().propertyNames()).doesNotContain("authorization", "cookie", "stockade-trace-id");

        Reply asOperator = gateway.operator().with("Stockade-Buyer", "someone").get("/api/admin/orders");
        assertThat(asOperator.text("stockade-actor")).isEqualTo("operator");
        assertThat(asOperator.json().propertyNames()).doesNotContain("stockade-buyer");
    }

    @ParameterizedTest
    @CsvSource({
        "/api/orders/../admin/orders, 400",
        "/api/orders/%2e%2e/admin/orders, 400",
        "/api/orders/a%2fb, 400",
        "/api/orders/a;b=c, 400",
        "/api/orders//a, 400",
        "/api/products/../../internal/access-list, 400",
        "/api/%61dmin/orders, 404",
        "/api//admin/orders, 404",
        "/api/admin;x/orders, 404",
        "/API/admin/orders, 404",
        "/internal/access-list, 404",
        "/actuator/prometheus, 404",
        "/sign-in, 404"
    })
    void noOddPathReachesAService(String path, int status) {
        assertThat(gateway.newBuyer().get(path).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/admin/%62uyer-tokens",
        "/api/admin;x/buyer-tokens",
        "/api/%61dmin/buyer-tokens",
        "/api;x/admin/buyer-tokens",
        "/%61pi/admin/buyer-tokens",
        "//api/admin/buyer-tokens",
        "//x/api/admin/buyer-tokens",
        "/api//admin/buyer-tokens",
        "/x/../api/admin/buyer-tokens"
    })
    void noSpellingOfItsPathGivesAStrangerABuyersToken(String path) {
        assertThat(visitor.post(path, "{\"buyerId\": \"victim\"}").status()).isIn(400, 401, 404);
    }

    @Test
    void aBodyIsBoundedWhetherOrNotItsLengthIsDeclared() {
        Client buyer = gateway.newBuyer();
        String largest = "x".repeat(Inputs.MAX_JSON_BYTES);
        var undeclared = BodyPublishers.fromPublisher(BodyPublishers.ofString(largest + "x"));

        assertThat(buyer.post("/api/orders", largest).text("bytes")).isEqualTo("65536");
        assertThat(buyer.post("/api/orders", largest + "x").outcome()).isEqualTo("413 TOO_LARGE");
        assertThat(buyer.send("POST", "/api/orders", undeclared).outcome()).isEqualTo("413 TOO_LARGE");
        assertThat(gateway.operator()
                        .post("/api/admin/product-imports", largest + largest)
                        .text("bytes"))
                .isEqualTo("131072");
    }

    @Test
    void aBuyerWhoCallsTooFastIsSlowedAndOthersAreNot() {
        Client hasty = gateway.newBuyer();

        // Refused at the API filter, so that the calls come faster than the limit on any machine.
        List<Reply> replies = untilLimited(() -> hasty.get("/api/orders//"));

        assertThat(replies).hasSizeGreaterThan(60);
        assertThat(replies.get(replies.size() - 1).header("Retry-After")).isEqualTo("1");
        assertThat(gateway.newBuyer().get("/api/orders").status()).isEqualTo(200);
        soon().until(() -> hasty.get("/api/orders").status() == 200);
    }

    @Test
    void aStrangerCannotChooseTheAddressThatIsLimited() {
        var last = new AtomicInteger();

        List<Reply> replies =
                untilLimited(() -> visitor.with("X-Forwarded-For", "2001:db8:%x::1".formatted(last.incrementAndGet()))
                        .send("POST", "/api/guests"));

        assertThat(replies.get(0).outcome()).as("a guest, outside the sandbox").isEqualTo("404 NOT_FOUND");
    }

    @Test
    void noOtherOriginIsLetInAndNoLinkIsOffered() {
        Client page = visitor.with("Origin", "https://www.shop.example");

        assertThat(page.get("/api/products").header("Access-Control-Allow-Origin"))
                .isEmpty();
        assertThat(page.with("Access-Control-Request-Method", "POST")
                        .send("OPTIONS", "/api/orders")
                        .outcome())
                .isEqualTo("403 FORBIDDEN");
        assertThat(visitor.get("/api/shop").json().propertyNames()).doesNotContain("signInUrl", "paymentPageUrl");
    }

    static List<Reply> untilLimited(Supplier<Reply> call) {
        var replies = new ArrayList<Reply>();
        do {
            assertThat(replies.size()).as("calls with no limit reached").isLessThan(2000);
            replies.add(call.get());
        } while (!replies.get(replies.size() - 1).outcome().equals("429 RATE_LIMITED"));
        return replies;
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder().issuer("stockade").subject("ada").claim("exp", secondsFromNow(600));
    }

    private static String signed(JWTClaimsSet.Builder claims) throws JOSEException {
        return signed(claims, TestGateway.TOKEN_SECRET);
    }

    private static String signed(JWTClaimsSet.Builder claims, String secret) throws JOSEException {
        return StubProvider.sign(claims, new JWSHeader.Builder(JWSAlgorithm.HS256), new MACSigner(secret));
    }
}
