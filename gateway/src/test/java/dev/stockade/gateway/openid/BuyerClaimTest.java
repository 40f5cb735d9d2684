package dev.stockade.gateway.openid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BuyerClaimTest {

    @Test
    void anEmailAddressIsAnIdOnlyOnceTheProviderHasVerifiedIt() {
        var settings = new OpenIdSettings("http://localhost", "shop", "email", null, null, Set.of());
        var tokens = new ProviderTokens(settings, new Provider(settings.issuer()));

        assertThat(tokens.buyerIdIn(Map.of("email", "a@shop.example", "email_verified", true)))
                .hasValue("a@shop.example");
        assertThat(tokens.buyerIdIn(Map.of("email", "a@shop.example", "email_verified", false)))
                .isEmpty();
        assertThat(tokens.buyerIdIn(Map.of("email", "a@shop.example"))).isEmpty();
    }
}
