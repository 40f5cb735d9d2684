package dev.stockade.gateway.reads;

import dev.stockade.contracts.CheckoutOptions;
import dev.stockade.gateway.accounts.EmailSignIn;
import dev.stockade.gateway.openid.OpenIdSettings;
import dev.stockade.gateway.support.PolledSnapshot;
import dev.stockade.gateway.support.Settings;
import dev.stockade.support.Loop;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** How the storefront lets a buyer sign in and pay, and where it says that the shop ships. */
@Component
class ShopLinks {
    private static final PolledSnapshot.Pace PACE =
            new PolledSnapshot.Pace(Duration.ofSeconds(1), Duration.ofMillis(100), Duration.ofMillis(2500));

    private final Map<String, String> links = new LinkedHashMap<>();
    private final PolledSnapshot<CheckoutOptions> options;
    private final EmailSignIn emailSignIn;
    private final JsonMapper json;

    ShopLinks(
            Settings settings,
            Optional<OpenIdSettings> openId,
            EmailSignIn emailSignIn,
            WebClient services,
            JsonMapper json) {
        this.json = json;
        this.emailSignIn = emailSignIn;
        this.options = new PolledSnapshot<>(
                PACE,
                () -> services.get()
                        .uri("http://order/internal/checkout-options")
                        .retrieve()
                        .bodyToMono(CheckoutOptions.class)
                        .timeout(PACE.patience()));
        Optional.ofNullable(settings.signInUrl())
                .or(() -> openId.flatMap(OpenIdSettings::signInPath))
                .ifPresent(url -> links.put("signInUrl", url));
        openId.flatMap(OpenIdSettings::staffSignInPath).ifPresent(url -> links.put("staffSignInUrl", url));
        Optional.ofNullable(settings.paymentPageUrl()).ifPresent(url -> links.put("paymentPageUrl", url));
    }

    @Bean
    Loop checkoutOptionsLoop() {
        return options.loop("checkout-options");
    }

    /** Completes when the changes made so far show here, or when it is clear that they cannot be read yet. */
    Mono<Void> catchUp() {
        return options.next().onErrorComplete().then();
    }

    /** Adds to inventory-service's answer to {@code GET /api/shop}. Visitors can browse before order-service has answered. */
    byte[] addTo(byte[] shop) {
        var all = json.readTree(shop).asObject();
        links.forEach(all::put);
        var copy = options.latest();
        if (copy != null) {
            all.put("emailSignIn", emailSignIn.isAllowed() && copy.value().sendsMail());
            all.put("staffEmailSignIn", copy.value().sendsMail());
            all.set("shipsTo", json.valueToTree(copy.value().shipsTo()));
            Optional.ofNullable(copy.value().provider()).ifPresent(name -> all.put("paymentProvider", name));
        }
        return json.writeValueAsBytes(all);
    }
}
