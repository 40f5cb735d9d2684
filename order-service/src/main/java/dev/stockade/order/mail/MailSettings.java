package dev.stockade.order.mail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The mail server, who the shop's mail is from, and how many all instances together may send in a second. */
@ConfigurationProperties("stockade.mail")
record MailSettings(
        @Nullable Secret url,
        @Nullable String from,
        @DefaultValue("10") int perSecond) {
    MailSettings {
        if (url != null) {
            serverOf(url);
            senderOf(from);
        }
        if (perSecond < 1 || perSecond > 1000) {
            throw new BadSettingException("stockade.mail.per-second", "1 to 1000");
        }
    }

    URI server() {
        return serverOf(requireNonNull(url));
    }

    InternetAddress sender() {
        return senderOf(from);
    }

    private static URI serverOf(Secret url) {
        var wrong = new BadSettingException(
                "stockade.mail.url",
                "smtp:// or smtps://user:password@host:port, with the user and the password percent-encoded");
        try {
            var server = new URI(url.reveal());
            if (server.getHost() == null || !url.reveal().matches("smtps?://[^/?#]+/?")) {
                throw wrong;
            }
            return server;
        } catch (URISyntaxException malformed) {
            throw wrong;
        }
    }

    private static InternetAddress senderOf(@Nullable String from) {
        try {
            return new InternetAddress(requireNonNullElse(from, ""), true);
        } catch (AddressException malformed) {
            throw new BadSettingException(
                    "stockade.mail.from", "the address that the shop's mail comes from, like orders@shop.example");
        }
    }
}
