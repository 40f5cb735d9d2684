package dev.stockade.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.support.BadSettingException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.NestedExceptionUtils;

class SettingsTest {

    private final Client visitor = TestGateway.configured().visitor();

    @ParameterizedTest
    @CsvSource({
        "stockade.operator-token, '', STOCKADE_OPERATOR_TOKEN",
        "stockade.token-secret, short, STOCKADE_TOKEN_SECRET",
        "stockade.internal-token, '', STOCKADE_INTERNAL_TOKEN",
        "stockade.oidc.issuer, http://id.shop.example, STOCKADE_OIDC_ISSUER",
        "stockade.oidc.client-id, storefront, STOCKADE_OIDC_ISSUER",
        "stockade.payment-page-url, javascript:pay(), STOCKADE_PAYMENT_PAGE_URL",
        "stockade.oidc.issuer, https://id.shop.example, STOCKADE_OIDC_CLIENT_ID",
        "stockade.max-connections, 0, STOCKADE_MAX_CONNECTIONS",
        "stockade.max-streams, many, STOCKADE_MAX_STREAMS",
        "stockade.warm-up-buyers, 100001, STOCKADE_WARM_UP_BUYERS",
        "stockade.cors-origins, *, STOCKADE_CORS_ORIGINS"
    })
    void aBadSettingStopsTheStartAndIsNamed(String setting, String value, String named) {
        assertThatThrownBy(() -> TestGateway.start(Map.of(setting, value)).close())
                .satisfies(failure -> assertThat(NestedExceptionUtils.getMostSpecificCause(failure))
                        .isInstanceOf(BadSettingException.class)
                        .hasMessageStartingWith("Set " + named + " to"));
    }

    @Test
    void theStorefrontLearnsWhereToSignInAndPay() {
        Reply shop = visitor.get("/api/shop");

        assertThat(shop.text("signInUrl")).isEqualTo("/sign-in");
        assertThat(shop.text("paymentPageUrl")).isEqualTo("https://pay.shop.example/start");
        assertThat(shop.text("path")).as("inventory-service's own fields").isEqualTo("/api/shop");
    }

    @ParameterizedTest
    @CsvSource({
        "https://www.shop.example, /api/orders, true",
        "http://localhost:3000, /api/orders, true",
        "https://www.shop.example, /api/admin/orders, false",
        "http://www.shop.example, /api/orders, false",
        "https://www.shop.example.other.example, /api/orders, false",
        "null, /api/orders, false"
    })
    void listedOriginsMayCallTheBuyersApiAndReadItsRefusals(String origin, String path, boolean allowed) {
        Client page = visitor.with("Origin", origin);

        Reply preflight = page.with("Access-Control-Request-Method", "POST").send("OPTIONS", path);

        assertThat(preflight.status()).isEqualTo(allowed ? 204 : 403);
        assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo(allowed ? origin : "");
        assertThat(preflight
                        .header("Access-Control-Allow-Headers")
                        .contains("Idempotency-Key, Stockade-Pass, traceparent, tracestate"))
                .isEqualTo(allowed);
        assertThat(page.get(path).header("Access-Control-Allow-Origin")).isEqualTo(allowed ? origin : "");
    }

    @Test
    void behindATrustedProxyEachAddressHasItsOwnLimit() {
        ApiFilterTest.untilLimited(
                () -> visitor.with("X-Forwarded-For", "192.0.2.1").send("POST", "/api/guests"));

        for (int i = 0; i < 10; i++) {
            assertThat(visitor.with("X-Forwarded-For", "192.0.2.2")
                            .send("POST", "/api/guests")
                            .status())
                    .isEqualTo(404);
        }
    }
}
