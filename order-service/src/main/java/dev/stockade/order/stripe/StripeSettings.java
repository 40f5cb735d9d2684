package dev.stockade.order.stripe;

import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import dev.stockade.support.Urls;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** {@code callsPerSecond} is for all instances together. Stripe allows 25 by default. */
@ConfigurationProperties("stockade.stripe")
record StripeSettings(
        @Nullable Secret secretKey,
        @Nullable Secret webhookSecret,
        @Nullable String apiBase,
        @DefaultValue("20") int callsPerSecond) {
    StripeSettings {
        if (secretKey != null && !secretKey.reveal().matches("[sr]k_\\w+")) {
            throw new BadSettingException(
                    "stockade.stripe.secret-key", "Stripe's secret key, which starts with sk_ or rk_");
        }
        if (webhookSecret != null && !webhookSecret.reveal().matches("whsec_\\S+")) {
            throw new BadSettingException(
                    "stockade.stripe.webhook-secret",
                    "the signing secret of Stripe's webhook, which starts with whsec_");
        }
        Urls.requireSecure("stockade.stripe.api-base", apiBase);
        if (callsPerSecond < 1 || callsPerSecond > 1000) {
            throw new BadSettingException("stockade.stripe.calls-per-second", "1 to 1000");
        }
    }

    boolean isLive() {
        return secretKey != null && secretKey.reveal().contains("k_live_");
    }
}
