package dev.stockade.gateway.reads;

import dev.stockade.gateway.edge.ApiSection;
import dev.stockade.support.Inputs;
import dev.stockade.support.Paging;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** What a public read asks, in the one form that all its spellings share. */
sealed interface Question {

    /** A sale opens on the second, and the shop's answer tells the time. */
    Duration CLOCK_LIFE = Duration.ofMillis(100);

    Duration PRODUCT_LIFE = Duration.ofSeconds(1);

    /** How long an answer may be served. */
    Duration life();

    record Product(String key) implements Question {
        @Override
        public Duration life() {
            return PRODUCT_LIFE;
        }
    }

    /** {@code target} is a path and query of inventory-service. */
    record Other(String target, Duration life) implements Question {}

    /** Empty for a path that is no public read. Parameters that the read does not take are left out. */
    static Optional<Question> of(ServerHttpRequest request) {
        String[] path = request.getURI().getRawPath().split("/", -1);
        ApiSection section = ApiSection.of(request.getURI().getRawPath());
        String id = path.length == 4 ? path[3] : null;
        if (section == null || path.length > 4) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (section) {
                    case SHOP -> id == null ? new Other("/api/shop", CLOCK_LIFE) : null;
                    case SALES ->
                        new Other(
                                id == null ? "/api/sales" + page(request) : "/api/sales/" + key("id", id), CLOCK_LIFE);
                    case PRODUCTS ->
                        id == null
                                ? new Other(
                                        "/api/products" + page(request) + sale(request) + alone(request), PRODUCT_LIFE)
                                : new Product(key("sku", id));
                    case LISTINGS ->
                        new Other(
                                id == null
                                        ? "/api/listings" + page(request) + sale(request)
                                        : "/api/listings/" + key("id", id)
                                                + sale(request).replace('&', '?'),
                                PRODUCT_LIFE);
                    default -> null;
                });
    }

    private static String page(ServerHttpRequest request) {
        var query = request.getQueryParams();
        Paging paging = Paging.of(query.getFirst("cursor"), query.getFirst("limit"));
        return "?limit=" + paging.limit()
                + paging.after(after -> "&cursor=" + Paging.cursorOf(Inputs.id("cursor", after)))
                        .orElse("");
    }

    private static String sale(ServerHttpRequest request) {
        List<String> sales = request.getQueryParams().get("sale");
        return sales == null ? "" : "&sale=" + key("sale", String.join(",", sales));
    }

    private static String alone(ServerHttpRequest request) {
        return Inputs.flag("alone", request.getQueryParams().getFirst("alone")) ? "&alone=true" : "";
    }

    private static String key(String field, String id) {
        return Inputs.keyOf(Inputs.id(field, id));
    }
}
