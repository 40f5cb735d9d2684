package dev.stockade.system.recipes;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One inventory-service, called as order-service calls it. The gateway would not let a test choose the instance. */
record Instance(Member process, String internalToken) {

    static final String SOLD = "sold";
    static final String SOLD_EARLIER = "sold earlier";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A new buyer's request for a unit of each product. */
    static Map<String, Object> requestFor(String... skus) {
        String id = UUID.randomUUID().toString();
        return Map.of(
                "id",
                id,
                "buyerId",
                "buyer-" + id,
                "fingerprint",
                id,
                "items",
                Stream.of(skus).map(sku -> Buyer.line(sku, 1)).toList(),
                // A request that is held up must be refused for want of stock, and not for being late.
                "deadline",
                Instant.now().plus(PATIENCE).toEpochMilli());
    }

    String sell(String... skus) {
        return send(requestFor(skus));
    }

    /** Gives {@link #SOLD}, {@link #SOLD_EARLIER} or the refusal's code. */
    String send(Map<String, Object> request) {
        JsonNode outcome = new Caller("http://" + Ports.LOOPBACK + ":" + process.port(), Map.of())
                .withHeader("Stockade-Internal-Token", internalToken)
                .withTimeout(PATIENCE)
                .post("/internal/holds", List.of(request))
                .expect(200)
                .get(0);
        return switch (outcome.get("type").asString()) {
            case "Changed" -> SOLD;
            case "Unchanged" -> SOLD_EARLIER;
            default -> outcome.at("/refusal/code").asString();
        };
    }

    /** Sends the request, and returns once its thread has stopped at the moment. */
    HeldSale sendUntil(HeldSale.Moment moment, Map<String, Object> request) {
        return new HeldSale(process, moment, () -> send(request));
    }
}
