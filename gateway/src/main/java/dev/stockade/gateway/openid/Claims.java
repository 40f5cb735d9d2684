package dev.stockade.gateway.openid;

import dev.stockade.support.Inputs;
import dev.stockade.support.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.jwt.Jwt;

/** Reads who a token stands for, so that one person is one buyer by ID token and by access token, as each provider shapes them. */
record Claims(OpenIdSettings settings) {

    private static final Logger log = LoggerFactory.getLogger(Claims.class);

    /** Cognito's access tokens have no audience, and name their client instead. */
    boolean isForThisShop(Jwt bearerToken) {
        List<String> audience = bearerToken.getAudience();
        if (audience == null && "access".equals(bearerToken.getClaims().get("token_use"))) {
            return settings.audience().equals(bearerToken.getClaims().get("client_id"));
        }
        return audience != null && audience.contains(settings.audience());
    }

    Optional<String> buyerIdIn(Map<String, Object> claims) {
        return settings.buyersAreAddresses() && !isVerified(claims)
                ? Optional.empty()
                : asBuyerId(claims.get(settings.buyerClaim()));
    }

    /** Where the storefront signs in too, {@code sub} must mean what it does in the storefront's ID token. */
    Optional<String> buyerIdInBearer(Map<String, Object> claims) {
        if (settings.clientId() == null || !settings.buyerClaim().equals("sub")) {
            return buyerIdIn(claims);
        }
        // In Okta's access tokens it is the login.
        if (claims.containsKey("cid") && claims.containsKey("uid")) {
            return asBuyerId(claims.get("uid"));
        }
        // Entra ID gives a person another one in each application.
        if (claims.containsKey("tid")
                && claims.containsKey("oid")
                && !settings.audience().equals(settings.clientId())) {
            log.warn(
                    "Refused a token of Entra ID, whose sub is not the storefront's. Set STOCKADE_OIDC_BUYER_CLAIM to oid.");
            return Optional.empty();
        }
        return buyerIdIn(claims);
    }

    /** Only in ASCII, so that no other letter can pass for one of a colleague's when case is ignored. */
    static Optional<String> verifiedEmailIn(Map<String, Object> claims) {
        return isVerified(claims) && claims.get("email") instanceof String email && email.matches("[!-~]+")
                ? Optional.of(email)
                : Optional.empty();
    }

    static boolean sayIfEmailIsVerified(Map<String, Object> claims) {
        return verification(claims) != null;
    }

    /** At many providers anyone can write another person's address into their own profile. */
    private static boolean isVerified(Map<String, Object> claims) {
        return String.valueOf(verification(claims)).matches("true|1");
    }

    /** Entra ID says instead whether the address's domain is verified. */
    private static @Nullable Object verification(Map<String, Object> claims) {
        return claims.get(claims.containsKey("email_verified") ? "email_verified" : "xms_edov");
    }

    private static Optional<String> asBuyerId(@Nullable Object claim) {
        try {
            return claim instanceof String || claim instanceof Long
                    ? Optional.of(Inputs.buyerId(claim.toString()))
                    : Optional.empty();
        } catch (RefusedException notABuyerId) {
            return Optional.empty();
        }
    }
}
