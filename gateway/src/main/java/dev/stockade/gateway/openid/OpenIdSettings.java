package dev.stockade.gateway.openid;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import dev.stockade.support.Urls;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Without a {@code clientId} the provider's tokens are accepted, and the storefront does not sign in there. */
@ConfigurationProperties("stockade.oidc")
public record OpenIdSettings(
        String issuer,
        String audience,
        @DefaultValue("sub") String buyerClaim,
        @Nullable String clientId,
        @Nullable Secret clientSecret,
        @DefaultValue Set<String> scopes) {

    public OpenIdSettings {
        if (issuer == null) {
            throw new BadSettingException("stockade.oidc.issuer", "the OpenID provider's issuer address");
        }
        Urls.requireSecure("stockade.oidc.issuer", issuer);
        if (audience == null) {
            if (clientId == null) {
                throw new BadSettingException(
                        "stockade.oidc.client-id",
                        "the shop's client id at the provider, or set STOCKADE_OIDC_AUDIENCE");
            }
            audience = clientId;
        }
        String scopeOfClaim = Map.of("email", "email", "oid", "profile").getOrDefault(buyerClaim, "");
        scopes = new LinkedHashSet<>(Settings.items(List.of("openid", String.join(" ", scopes), scopeOfClaim)));
    }

    boolean buyersAreAddresses() {
        return buyerClaim.equals("email");
    }

    /** Where the storefront's sign-in starts, if it is set up. */
    public Optional<String> signInPath() {
        return Optional.ofNullable(clientId).map(id -> SignInFlow.START);
    }

    public Optional<String> staffSignInPath() {
        return signInPath().map(path -> path + "?for=staff");
    }
}
