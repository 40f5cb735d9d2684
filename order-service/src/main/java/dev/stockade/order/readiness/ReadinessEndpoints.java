package dev.stockade.order.readiness;

import dev.stockade.contracts.CheckoutOptions;
import dev.stockade.order.delivery.Zones;
import dev.stockade.order.mail.MailQueue;
import dev.stockade.order.mail.MailSender;
import dev.stockade.order.provider.PaymentProvider;
import dev.stockade.order.provider.ProviderException;
import dev.stockade.order.shop.Shop;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a shop has, and lacks, for a real sale. Listing it calls nobody outside; trying a part does. */
@RestController
record ReadinessEndpoints(
        MailSender mail, MailQueue queue, Optional<PaymentProvider> provider, Zones zones, Shop shop) {
    enum Part {
        MAIL,
        PAYMENTS,
        PUBLIC_URL,
        ZONES,
        TERMS
    }

    /** SET is there but not tried. */
    enum State {
        MISSING,
        SET,
        WORKS,
        FAILS
    }

    /** {@code detail} is the address, or the cause of a failure. {@code notes} are codes. */
    record Check(Part part, State state, @Nullable String detail, List<String> notes) {}

    record Checks(List<Check> items) {}

    private static final Duration PATIENCE = Duration.ofSeconds(8);

    @GetMapping("/internal/checkout-options")
    CheckoutOptions options() {
        return new CheckoutOptions(
                queue.isOn(), provider.map(PaymentProvider::name).orElse(null), zones.regions());
    }

    @GetMapping("/api/admin/readiness")
    Checks list() {
        return new Checks(Stream.of(Part.values())
                .map(part -> new Check(
                        part,
                        isSet(part) ? State.SET : State.MISSING,
                        addressOf(part).orElse(null),
                        List.of()))
                .toList());
    }

    @PostMapping("/api/admin/readiness/{part}")
    Check tryPart(@PathVariable Part part) throws InterruptedException {
        if (!isSet(part)) {
            return new Check(part, State.MISSING, null, List.of());
        }
        return switch (part) {
            case MAIL -> verdict(part, mail.tryServer());
            case PAYMENTS -> tryProvider();
            case PUBLIC_URL -> verdict(part, fetch(shop.absolute("/api/shop")));
            case ZONES -> verdict(part, Optional.empty());
            case TERMS -> verdict(part, fetch(addressOf(part).orElseThrow()));
        };
    }

    private boolean isSet(Part part) {
        return switch (part) {
            case MAIL -> mail.hasServer();
            case PAYMENTS -> provider.isPresent();
            case ZONES -> !zones.regions().isEmpty();
            case PUBLIC_URL, TERMS -> addressOf(part).isPresent();
        };
    }

    private Optional<String> addressOf(Part part) {
        return switch (part) {
            case PUBLIC_URL -> shop.publicUrl();
            case TERMS -> shop.profile().terms().map(shop::absolute);
            default -> Optional.empty();
        };
    }

    private Check verdict(Part part, Optional<String> failure) {
        return new Check(
                part,
                failure.isEmpty() ? State.WORKS : State.FAILS,
                failure.or(() -> addressOf(part)).orElse(null),
                List.of());
    }

    private Check tryProvider() {
        try {
            return new Check(
                    Part.PAYMENTS, State.WORKS, null, provider.orElseThrow().check());
        } catch (ProviderException failure) {
            return verdict(Part.PAYMENTS, Optional.of(String.valueOf(failure.getMessage())));
        }
    }

    /** Only the status is read. No redirect is followed, so nothing but the address that staff can see is called. */
    private static Optional<String> fetch(String url) throws InterruptedException {
        try {
            var answer = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create(url))
                                    .timeout(PATIENCE)
                                    .build(),
                            HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            return answer.statusCode() < 400
                    ? Optional.empty()
                    : Optional.of(url + " answers " + answer.statusCode() + ".");
        } catch (IOException | IllegalArgumentException failure) {
            return Optional.of(url + " cannot be reached from order-service: "
                    + NestedExceptionUtils.getMostSpecificCause(failure));
        }
    }
}
