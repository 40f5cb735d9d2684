package dev.stockade.order.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.stripe.exception.SignatureVerificationException;
import com.stripe.net.Webhook;
import dev.stockade.order.payment.ProviderPayments;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.ShopClock;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Stripe's webhook. An event only has a payment looked at again, so it may come twice, late or out of order. */
@RestController
@EnableConfigurationProperties(StripeSettings.class)
record StripeEvents(StripeSettings settings, ProviderPayments payments, JsonMapper json) {
    static final List<String> TYPES = List.of(
            "checkout.session.completed",
            "refund.created",
            "refund.updated",
            "refund.failed",
            "charge.dispute.created");

    @PostMapping("/api/stripe/webhook")
    void receive(
            @RequestHeader(name = "Stripe-Signature", defaultValue = "") String signature, @RequestBody byte[] body) {
        if (settings.webhookSecret() == null) {
            throw ErrorCode.NOT_FOUND.raise("This shop has no STOCKADE_STRIPE_WEBHOOK_SECRET.");
        }
        try {
            Webhook.Signature.verifyHeader(
                    new String(body, UTF_8), signature, settings.webhookSecret().reveal(), Webhook.DEFAULT_TOLERANCE);
            // The library lets the last two out for a header of the wrong shape.
        } catch (SignatureVerificationException | NumberFormatException | IndexOutOfBoundsException wrong) {
            throw Inputs.invalid(
                    "Stripe-Signature is missing, over five minutes old, or not made with this shop's webhook secret.");
        }
        subjectOf(json.readTree(body).at("/data/object"))
                .ifPresent(subject -> payments.wakeFor(subject, ShopClock.now()));
    }

    /** Read as plain JSON, which works whichever version of the API the webhook was made for. */
    static Optional<String> subjectOf(JsonNode object) {
        boolean isSubject = object.path("object").asString("").matches("checkout\\.session|payment_intent");
        return object.path(isSubject ? "id" : "payment_intent").stringValueOpt();
    }
}
