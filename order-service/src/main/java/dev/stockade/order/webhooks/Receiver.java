package dev.stockade.order.webhooks;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.stockade.support.Secret;
import java.net.URI;
import java.util.List;
import java.util.StringJoiner;

/** An address that is sent order events. It has two secrets while one replaces the other. */
record Receiver(URI address, List<Secret> secrets) {

    String id() {
        return Receivers.idOf(address);
    }

    /** Without the path and the query, which may hold a secret. */
    String origin() {
        return address.getScheme() + "://" + address.getRawAuthority();
    }

    /** One signature under each secret. A receiver accepts a message if any of them is right. */
    String sign(String id, long timestamp, String body) {
        var signatures = new StringJoiner(" ");
        try {
            for (Secret secret : secrets) {
                signatures.add(new Webhook(secret.reveal()).sign(id, timestamp, body));
            }
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException("The secrets' form was checked", e);
        }
        return signatures.toString();
    }
}
