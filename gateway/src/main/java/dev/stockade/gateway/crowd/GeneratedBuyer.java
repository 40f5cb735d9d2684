package dev.stockade.gateway.crowd;

import dev.stockade.contracts.Place;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Wants one unit. Like a careful client, it repeats a call whose outcome is unknown; a refusal fails the call. */
record GeneratedBuyer(
        Shop shop, String token, String sku, @Nullable Integer expectedTotal) {
    interface Shop {
        /** A GET if there is no body. */
        Mono<Reply> send(String token, String path, @Nullable String json);
    }

    record Reply(int status, String json) {}

    /** For about half a minute. */
    private static final Retry UNTIL_KNOWN = Retry.backoff(30, Duration.ofMillis(100))
            .maxBackoff(Duration.ofSeconds(1))
            .filter(failure -> !(failure instanceof RefusedException refused)
                    || refused.refusal().code().asksToRetry())
            .onRetryExhaustedThrow((spec, last) -> last.failure());

    /** Gives the order's id. */
    Mono<String> order() {
        return call(
                        "/api/orders",
                        "{\"lines\":[" + oneUnit() + "]"
                                + (expectedTotal == null ? "" : ",\"expectedTotal\":" + expectedTotal) + "}")
                .map(order -> order.get("id").asString());
    }

    Mono<?> pay(String orderId) {
        return call("/api/orders/" + orderId + "/test-payment", "");
    }

    Mono<?> join(String sale) {
        return call("/api/waiting-room/" + sale, oneUnit());
    }

    Mono<Place.State> placeIn(String sale) {
        return call("/api/waiting-room/" + sale, null)
                .map(place -> Place.State.valueOf(place.get("state").asString()));
    }

    /** No SKU holds a character that JSON escapes. */
    private String oneUnit() {
        return "{\"sku\":\"" + sku + "\",\"quantity\":1}";
    }

    private Mono<JsonNode> call(String path, @Nullable String json) {
        return Mono.defer(() -> shop.send(token, path, json))
                .map(reply -> {
                    if (reply.status() >= 400) {
                        throw JsonMapper.shared()
                                .readValue(reply.json(), Refusal.class)
                                .raise();
                    }
                    return JsonMapper.shared().readTree(reply.json());
                })
                .retryWhen(UNTIL_KNOWN);
    }
}
