package dev.stockade.order.webhooks;

import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where order events are sent. {@code secret} has an entry for each address, or one for all. An entry is one secret, or an old and a new. */
@ConfigurationProperties("stockade.webhooks")
record WebhookSettings(
        @DefaultValue List<String> urls, @Nullable Secret secret) {

    private static final int MAX_RECEIVERS = 10;

    /** Standard Webhooks asks for 24 to 64 bytes. */
    private static final String SECRET_FORM = "whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?";

    WebhookSettings {

        if (urls.stream().distinct().count() > MAX_RECEIVERS
                || !urls.stream().allMatch(url -> url != null && url.matches("https?://[^/\\s_@]+(/\\S*)?"))) {
            throw new BadSettingException(
                    "stockade.webhooks.urls",
                    "at most " + MAX_RECEIVERS + " http(s) addresses with commas between them");
        }
        var entries = entriesOf(secret);
        boolean wellFormed = entries.stream()
                .allMatch(entry -> entry.size() <= 2 && entry.stream().allMatch(each -> each.matches(SECRET_FORM)));
        if (!urls.isEmpty() && (!wellFormed || (entries.size() != 1 && entries.size() != urls.size()))) {
            throw new BadSettingException(
                    "stockade.webhooks.secret",
                    "a secret for each address, with commas between them: whsec_ followed by 24 to 64 random bytes in Base64 (openssl rand -base64 32)");
        }
    }

    List<Receiver> receivers() {
        var entries = entriesOf(secret);
        return urls.stream()
                .distinct()
                .map(url -> new Receiver(
                        URI.create(url),
                        entries.get(entries.size() == 1 ? 0 : urls.indexOf(url)).stream()
                                .map(Secret::of)
                                .toList()))
                .toList();
    }

    private static List<List<String>> entriesOf(@Nullable Secret secret) {
        return secret == null
                ? List.of()
                : Stream.of(secret.reveal().split(",", -1))
                        .map(entry -> List.of(entry.strip().split("\\s+")))
                        .toList();
    }
}
