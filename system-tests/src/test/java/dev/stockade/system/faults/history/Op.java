package dev.stockade.system.faults.history;

import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * One request and what came back. Status 0 means that nothing did. Times are milliseconds since 1970, on the clock
 * that the shop's database reads too.
 */
public record Op<R extends Request>(R request, long start, long end, int status, JsonNode body) {

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** The request had no effect. */
    public boolean refused() {
        return status / 100 == 4 && status != 429;
    }

    /** The request may or may not have taken effect. */
    public boolean unknown() {
        return !succeeded() && !refused();
    }

    public String code() {
        return body.path("code").asString("");
    }

    /** The order that the answer shows, if it shows one. */
    public Optional<Order> order() {
        return succeeded() && body.has("id") && body.has("buyerId") ? Optional.of(Order.of(body)) : Optional.empty();
    }
}
