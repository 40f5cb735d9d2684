package dev.stockade.gateway.support;

import dev.stockade.support.BadSettingException;
import dev.stockade.support.Inputs;
import dev.stockade.support.Secret;
import dev.stockade.support.Urls;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The gateway's own settings. A connection takes 3 KiB of heap and a stream more, so raise the heap with their bounds. */
@ConfigurationProperties("stockade")
public record Settings(
        Secret operatorToken,
        Secret tokenSecret,
        @DefaultValue("20000") int maxConnections,
        @DefaultValue("6000") int maxStreams,
        @DefaultValue("50000") int warmUpBuyers,
        @Nullable String signInUrl,
        @Nullable Boolean signInByEmail,
        @Nullable String paymentPageUrl,
        @DefaultValue List<String> corsOrigins,
        @DefaultValue List<String> trustedProxies) {

    public Settings {
        Secret.require("stockade.operator-token", operatorToken);
        Secret.require("stockade.token-secret", tokenSecret);
        if (maxConnections < 1) {
            throw new BadSettingException("stockade.max-connections", "1 or more");
        }
        if (maxStreams < 0) {
            throw new BadSettingException("stockade.max-streams", "0 or more");
        }
        if (warmUpBuyers < 0 || warmUpBuyers > Inputs.MAX_DRY_RUN_BUYERS) {
            throw new BadSettingException("stockade.warm-up-buyers", "0 to " + Inputs.MAX_DRY_RUN_BUYERS);
        }
        Urls.requireSecure("stockade.sign-in-url", signInUrl);
        Urls.requireSecure("stockade.payment-page-url", paymentPageUrl);
        corsOrigins = items(corsOrigins);
        trustedProxies = items(trustedProxies);
    }

    /** Spring parts a list at commas. Spaces part it too. */
    public static List<String> items(List<String> list) {
        return Arrays.stream(String.join(" ", list).split("[,\\s]+"))
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
