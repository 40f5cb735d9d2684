package dev.stockade.order.webhooks;

import static java.util.Objects.requireNonNull;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where order events are sent, and the key that signs them. */
@ConfigurationProperties("stockade.webhooks")
record WebhookSettings(
        @DefaultValue List<String> urls, @Nullable Secret secret) {

    private static final int MAX_RECEIVERS = 10;

    /** Standard Webhooks asks for 24 to 64 bytes. */
    private static final String SECRET_FORM = "whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?";

    WebhookSettings {
        urls = urls.stream().distinct().toList();
        if (urls.size() > MAX_RECEIVERS
                || !urls.stream().allMatch(url -> url != null && url.matches("https?://[^/\\s_@]+(/\\S*)?"))) {
            throw new BadSettingException(
                    "stockade.webhooks.urls",
                    "at most " + MAX_RECEIVERS + " http(s) addresses with commas between them");
        }
        if (!urls.isEmpty() && (secret == null || !secret.reveal().matches(SECRET_FORM))) {
            throw new BadSettingException(
                    "stockade.webhooks.secret",
                    "whsec_ followed by 24 to 64 random bytes in Base64 (openssl rand -base64 32)");
        }
    }

    Webhook signer() {
        try {
            return new Webhook(requireNonNull(secret).reveal());
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalStateException("The secret's form was checked", e);
        }
    }
}
