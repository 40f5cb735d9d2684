package dev.stockade.gateway.openid;

import dev.stockade.gateway.support.Settings;
import dev.stockade.web.BadSettingException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Without a {@code clientId} the provider's tokens are accepted, and the storefront does not sign in there. */
public record OpenIdSettings(
        String issuer,
        String audience,
        String buyerClaim,
        @Nullable String clientId,
        @Nullable String clientSecret,
        Set<String> scopes) {

    private static final String ISSUER = "stockade.oidc.issuer";
    private static final String AUDIENCE = "stockade.oidc.audience";
    private static final String CLIENT_ID = "stockade.oidc.client-id";

    /** Where the storefront's sign-in starts, if it is set up. */
    public static Optional<String> signInPath(Settings settings) {
        return settings.text(CLIENT_ID).map(clientId -> SignInFlow.START);
    }

    /** Half a set-up counts, so that it stops the start-up and is not passed over. */
    static boolean isWanted(Settings settings) {
        return List.of(ISSUER, AUDIENCE, CLIENT_ID).stream()
                .anyMatch(name -> settings.text(name).isPresent());
    }

    static OpenIdSettings read(Settings settings) {
        var scopes = new LinkedHashSet<>(List.of("openid"));
        scopes.addAll(settings.list("stockade.oidc.scopes"));
        return new OpenIdSettings(
                settings.secureUrl(ISSUER)
                        .orElseThrow(() -> new BadSettingException(ISSUER, "the OpenID provider's issuer address")),
                settings.text(AUDIENCE)
                        .or(() -> settings.text(CLIENT_ID))
                        .orElseThrow(() -> new BadSettingException(
                                CLIENT_ID, "the shop's client id at the provider, or set STOCKADE_OIDC_AUDIENCE")),
                settings.text("stockade.oidc.buyer-claim").orElse("sub"),
                settings.text(CLIENT_ID).orElse(null),
                settings.text("stockade.oidc.client-secret").orElse(null),
                scopes);
    }

    /** Leaves the secret out. */
    @Override
    public String toString() {
        return issuer;
    }
}
