package dev.stockade.gateway.openid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class OpenIdSettingsTest {

    @Test
    void theVariablesHaveTheirDocumentedNames() {
        var variables = new SystemEnvironmentPropertySource(
                "systemEnvironment",
                Map.of(
                        "STOCKADE_OIDC_ISSUER", "https://id.shop.example",
                        "STOCKADE_OIDC_CLIENT_ID", "storefront",
                        "STOCKADE_OIDC_CLIENT_SECRET", "hush",
                        "STOCKADE_OIDC_BUYER_CLAIM", "email",
                        "STOCKADE_OIDC_SCOPES", "profile email,openid"));

        var settings = new Binder(ConfigurationPropertySource.from(variables))
                .bindOrCreate("stockade.oidc", OpenIdSettings.class);

        assertThat(settings.clientId()).isEqualTo("storefront");
        assertThat(settings.audience()).isEqualTo("storefront");
        assertThat(settings.buyerClaim()).isEqualTo("email");
        assertThat(settings.scopes()).containsExactly("openid", "profile", "email");
        assertThat(settings.clientSecret().reveal()).isEqualTo("hush");
        assertThat(settings.toString()).doesNotContain("hush");
    }
}
